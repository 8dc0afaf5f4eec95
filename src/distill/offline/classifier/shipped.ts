import { candidatesIn } from '../candidates.ts'
import { classify, weightsOf } from './classify.ts'
import rows from './weights.json' with { type: 'json' }

export const SHIPPED_WEIGHTS = weightsOf(rows)

/** From 0 to 1: how likely something that the user said is a standing rule, and not a wish or an errand of the moment. */
export const standingRuleScore = (said: string): number =>
  Math.max(0, ...candidatesIn(said, 'prompt').map((candidate) => classify(candidate, SHIPPED_WEIGHTS).rule))
