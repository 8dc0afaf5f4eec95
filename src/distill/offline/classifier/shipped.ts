import { candidatesIn } from '../candidates.ts'
import { classify, type Weights } from './classify.ts'
import { ROLES } from './roles.ts'
import rows from './weights.json' with { type: 'json' }

/** Each row is a feature's weights, a space and the feature. */
export const SHIPPED_WEIGHTS: Weights = new Map(
  rows.map((row) => [row.slice(ROLES.length + 1), row.slice(0, ROLES.length)]),
)

/** From 0 to 1: how likely something that the user said is a standing rule, and not a wish or an errand of the moment. */
export const standingRuleScore = (said: string): number =>
  Math.max(0, ...candidatesIn(said, 'prompt').map((candidate) => classify(candidate, SHIPPED_WEIGHTS).rule))
