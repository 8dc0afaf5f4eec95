import { distance } from 'fastest-levenshtein'

/** The names that a mistyped one most likely meant, best first. Empty when none is close. */
function nearest(typed: string, names: readonly string[], limit = 3): string[] {
  const word = typed.toLowerCase()
  const gap = (name: string) => (word.length > 1 && name.includes(word) ? 1 : distance(word, name))
  return names
    .filter((name) => gap(name) <= Math.max(2, Math.floor(word.length / 3)))
    .sort((a, b) => gap(a) - gap(b))
    .slice(0, limit)
}

export function didYouMean(typed: string, names: readonly string[]): string | undefined {
  const close = nearest(typed, names)
  return close.length > 0 ? `Did you mean ${close.join(' or ')}?` : undefined
}
