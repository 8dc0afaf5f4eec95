/**
 * The usual names of the branches that others are merged into, the likeliest first. A `main` one is itself merged
 * nowhere. A `stand-in` is taken for the main branch of a repository that has none.
 */
const TRUNKS = new Map([
  ['main', 'main'],
  ['master', 'main'],
  ['trunk', 'main'],
  ['develop', 'stand-in'],
  ['development', 'other'],
  ['dev', 'other'],
  ['next', 'other'],
  ['staging', 'other'],
])

export const isTrunkName = (name: string): boolean => TRUNKS.has(name)

export const isMainName = (name: string): boolean => TRUNKS.get(name) === 'main'

/** The main branch among those that exist, going by names alone. */
export const likeliestMain = (exists: (name: string) => boolean): string | undefined =>
  [...TRUNKS].find(([name, role]) => role !== 'other' && exists(name))?.[0]
