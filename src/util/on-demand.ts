/**
 * An object that is made when it is first used. It is for the schemas of files that hooks load for other reasons,
 * since building the first schema takes as long as ranking a prompt does.
 */
export function onDemand<Made extends object>(make: () => Made): Made {
  let made: Made | undefined
  return new Proxy({} as Made, {
    get(_, key) {
      made ??= make()
      return Reflect.get(made, key)
    },
  })
}
