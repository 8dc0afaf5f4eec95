/** Multinomial logistic regression. `npm run train` makes the weights. */
import type { Candidate } from '../candidates.ts'
import { featuresOf } from './features.ts'
import { type Probabilities, ROLES } from './roles.ts'

/**
 * For each feature, what it adds to the score of each role: one character for each, in the order of `ROLES`.
 * A full stop is nothing, `a` to `z` are 1 to 26 units for the role, and `A` to `Z` as many against it.
 */
export type Weights = ReadonlyMap<string, string>
export const WEIGHT_UNIT = 0.12

const unitsOf = (code: number) => (code > 96 ? code - 96 : code > 64 ? 64 - code : 0)

export function classify(candidate: Candidate, weights: Weights): Probabilities {
  const scores = ROLES.map(() => 0)
  for (const feature of featuresOf(candidate)) {
    const row = weights.get(feature) ?? ''
    for (let at = 0; at < row.length; at++) scores[at] = (scores[at] ?? 0) + unitsOf(row.charCodeAt(at))
  }
  const best = Math.max(...scores)
  const odds = scores.map((score) => Math.exp((score - best) * WEIGHT_UNIT))
  const total = odds.reduce((sum, one) => sum + one)
  const probabilities = {} as Probabilities
  for (const [at, role] of ROLES.entries()) probabilities[role] = (odds[at] ?? 0) / total
  return probabilities
}
