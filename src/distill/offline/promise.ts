/** How much a thought promises before its terms are weighed. Only the proportions matter. Check a change with `npm run eval`. */
import type { Source } from './candidates.ts'
import { ROLES, type Role } from './classifier/roles.ts'
import { isQuestion } from './sentences.ts'
import { termsOf } from './terms.ts'
import type { Thought } from './thoughts.ts'

const BY_ROLE: Record<Role, number> = {
  decision: 1.5,
  declaration: 3,
  choice: 1.5,
  deadEnd: 3,
  nextStep: 2.5,
  rule: 4,
  request: 2.5,
  errand: 1.2,
  cause: 2.5,
  done: 1.6,
  advice: 0.7,
  detail: 0.8,
  noise: 0.1,
}

const BY_SOURCE: Record<Source, number> = {
  prompt: 1,
  pick: 1.6,
  plan: 0.8,
  subject: 0.8,
  commitBody: 1.4,
  report: 2.1,
  answer: 1,
  betweenTools: 0.55,
  compaction: 0.8,
}

const QUESTION = 0.7
const FIRST = 1.3
/** Each later thought of a text promises this much less. */
const FADING = 0.05
/** A sure dead end promises at least this much, wherever it stands. */
const SURE = 2.5

export function promiseOf({ text, role, knownRole, odds, source }: Thought, index: number): number {
  // No later session needs to hear of "commit this".
  if (role === 'errand' && termsOf(text).length < 2) return 0
  const worth = knownRole ? BY_ROLE[role] : ROLES.reduce((sum, each) => sum + odds[each] * BY_ROLE[each], 0)
  const place = index === 0 ? FIRST : 1 / (1 + FADING * index)
  const isSure = role === 'deadEnd' && odds.deadEnd >= 0.62
  return Math.max(worth * BY_SOURCE[source] * place * (isQuestion(text) ? QUESTION : 1), isSure ? SURE : 0)
}
