const MAX_REMEMBERED = 20_000

/** Remembers a pure function's results, in bounded memory. */
export function memoised<T extends object | string>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>()
  return (text) => {
    let result = known.get(text)
    if (result === undefined) {
      if (known.size >= MAX_REMEMBERED) known.clear()
      result = compute(text)
      known.set(text, result)
    }
    return result
  }
}
