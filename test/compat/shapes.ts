const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value)

/** The types that each field of a JSON value has, by paths such as `.items[].text`. */
function typesByPath(value, path = '', types = new Map()) {
  types.set(path, (types.get(path) ?? new Set()).add(typeOf(value)))
  if (Array.isArray(value)) for (const item of value) typesByPath(item, `${path}[]`, types)
  else
    for (const [key, field] of Object.entries(typeOf(value) === 'object' ? value : {}))
      typesByPath(field, `${path}.${key}`, types)
  return types
}

/** The released fields that are gone or have another type. One that was only ever null may have any. */
export function brokenFields(released, today) {
  const todays = typesByPath(today)
  return [...typesByPath(released)].flatMap(([path, types]) => {
    const now = [...(todays.get(path) ?? [])]
    const [was, is] = [[...types], now].map((list) =>
      list
        .filter((type) => type !== 'null')
        .sort()
        .join('|'),
    )
    const isKept = now.length > 0 && (was === '' || (was === is && (types.has('null') || !now.includes('null'))))
    return isKept ? [] : [`${path}: ${[...types].join('|')} became ${now.join('|') || 'missing'}`]
  })
}
