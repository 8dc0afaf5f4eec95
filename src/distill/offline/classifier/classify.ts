/** Multinomial logistic regression. `npm run train` makes the weights. */
import type { Candidate } from '../candidates.ts'
import { visitFeatures } from './features.ts'
import { type Probabilities, ROLES } from './roles.ts'

/**
 * By the two parts of a feature, what it adds to the score of each role: a character for each, in the order of `ROLES`.
 * A full stop is nothing, `a` to `z` are 1 to 26 units for the role, and `A` to `Z` as many against it.
 */
export type Weights = ReadonlyMap<string, ReadonlyMap<string, string>>
export const WEIGHT_UNIT = 0.12

const UNITS = Int8Array.from({ length: 128 }, (_, code) => (code > 96 ? code - 96 : code > 64 ? 64 - code : 0))

/** Each row is a feature's weights and then its two parts, with a space after the weights and after the first part. */
export function weightsOf(rows: readonly string[]): Weights {
  const weights = new Map<string, Map<string, string>>()
  for (const row of rows) {
    const gap = row.indexOf(' ', ROLES.length + 1)
    const first = row.slice(ROLES.length + 1, gap)
    weights.set(first, (weights.get(first) ?? new Map()).set(row.slice(gap + 1), row.slice(0, ROLES.length)))
  }
  return weights
}

const NO_ODDS = Object.fromEntries(ROLES.map((role) => [role, Number.NaN])) as Probabilities

export function classify(candidate: Candidate, weights: Weights): Probabilities {
  // A typed array would take longer to allocate than to fill.
  const units = ROLES.map(() => 0)
  visitFeatures(candidate, (first, second) => {
    const row = weights.get(first)?.get(second)
    if (row === undefined) return
    for (let at = 0; at < row.length; at++) units[at] = (units[at] ?? 0) + (UNITS[row.charCodeAt(at)] ?? 0)
  })
  const scores = units.map((sum) => Math.exp(sum * WEIGHT_UNIT))
  const total = scores.reduce((sum, score) => sum + score)
  const probabilities = { ...NO_ODDS }
  ROLES.forEach((role, at) => {
    probabilities[role] = (scores[at] ?? 0) / total
  })
  return probabilities
}
