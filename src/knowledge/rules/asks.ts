import { type Clause, clausesOf, requestsIn } from '../../distill/requests.ts'
import { type Wording, wordingOf } from '../../distill/topics.ts'
import { inCommonWords, practicesIn } from './practice.ts'
import type { Rule } from './rule.ts'

/** A sentence of a stored session in which its user asked for something. */
export interface Saying {
  /** The id of the item that holds it. */
  item: string
  text: string
  turn: number
  /** It opened its session, where people set the task. What they add later is more often how they want it done. */
  opens: boolean
  /** How many sentences are stored of its prompt. Many mean a paste or a template. */
  among: number
  /** From 0 to 1: how much the distiller's classifier takes it for a rule. */
  ruleOdds: number
  session: string
  email: string
  branch?: string
  /** When its session ended. */
  time: string
}

/** One clause of a saying. */
export interface Ask extends Clause, Wording {
  saying: Saying
  isLasting: boolean
  /** Those of its terms that name a way of working. */
  practices: string[]
  /** How much it looks like a rule, before it is known whether it recurs. 1 is a plain order in mid-session. */
  weight: number
}

const BY_MOOD: Record<Clause['mood'], number> = { order: 1, wish: 0.6, hint: 0.6, remark: 0.6 }
const OPENING = 0.6
const PER_PARTICULAR = 0.7
const USUAL_SENTENCES = 3
const LASTING = 1.5

export function asksIn(saying: Saying): Ask[] {
  const place = (saying.opens ? OPENING : 1) * Math.min(1, Math.sqrt(USUAL_SENTENCES / saying.among))
  return requestsIn(saying.text).flatMap(({ clauses, isLasting }) => {
    const asked = clauses.filter(
      ({ mood }, at) => mood !== 'remark' || (isLasting && (at === 0 || clauses[at]?.forbids)),
    )
    return asked.map((clause) => {
      const wording = wordingOf(inCommonWords(clause.text), clause.forbids || isLasting)
      const worded = BY_MOOD[clause.mood] * (isLasting ? LASTING : 1 + saying.ruleOdds)
      return {
        ...clause,
        ...wording,
        saying,
        isLasting,
        practices: practicesIn(clause.text, wording.terms),
        weight: worded * place * PER_PARTICULAR ** wording.particulars,
      }
    })
  })
}

type Claim = Pick<Ask, 'terms' | 'forbids'>

/** What a rule chiefly says: its first clause that has a subject. */
export function claimOf({ text }: Pick<Rule, 'text'>): Claim | undefined {
  return clausesOf(text)
    .map(({ text, forbids }) => ({ terms: wordingOf(inCommonWords(text)).terms, forbids }))
    .find(({ terms }) => terms.length > 0)
}

/** Whether the two are about the same thing, whichever side each takes. */
export function isAboutTheSame(one: Claim, other: Claim): boolean {
  const [own, others] = [one, other].map(({ terms }) => terms.filter((term) => !['always', 'use'].includes(term)))
  const shared = own?.filter((term) => others?.includes(term)).length ?? 0
  return shared > Math.max(own?.length ?? 0, others?.length ?? 0) * 0.6
}

/** It says, in words that are meant to last, the opposite of a rule that was made before it. */
export const reverses = (ask: Ask, rule: Rule, claim: Claim): boolean =>
  ask.isLasting && ask.saying.time > rule.time && ask.forbids !== claim.forbids && isAboutTheSame(ask, claim)
