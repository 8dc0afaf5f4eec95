/** Removes each `<tag>…</tag>`, in linear time. */
export function withoutTag(text: string, tag: string): string {
  const [first = '', ...rest] = text.split(`<${tag}>`)
  const close = `</${tag}>`
  const after = (part: string) =>
    part.includes(close) ? part.slice(part.indexOf(close) + close.length) : `<${tag}>${part}`
  return first + rest.map(after).join('')
}

export function inTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`)
  const end = text.lastIndexOf(`</${tag}>`)
  return start < 0 || end < start ? undefined : text.slice(start + tag.length + 2, end).trim()
}
