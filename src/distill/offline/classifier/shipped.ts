import { candidatesIn } from '../candidates.ts'
import { classify, weightsOf } from './classify.ts'
import type { Model } from './model.ts'
import scorers from './scorers.json' with { type: 'json' }
import rows from './weights.json' with { type: 'json' }

export const SHIPPED_MODEL: Model = {
  roles: weightsOf(rows),
  decisions: new Map(Object.entries(scorers.decisions)),
  titles: new Map(Object.entries(scorers.titles)),
}

/** From 0 to 1: how likely something that the user said is a standing rule, and not a wish or an errand of the moment. */
export const standingRuleScore = (said: string): number =>
  Math.max(0, ...candidatesIn(said, 'prompt').map((candidate) => classify(candidate, SHIPPED_MODEL.roles).rule))
