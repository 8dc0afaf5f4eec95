/** Mines the stored sessions, and holds what it finds against the rules and the dismissals. */
import type { Clone } from '../../memory/clone.ts'
import { isBy } from '../../memory/person.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { type Ask, asksIn, claimOf, isAboutTheSame, reverses, type Saying } from './asks.ts'
import { binds, readRules, saveMined } from './in-force.ts'
import { mineSuggestions, type Suggestion } from './mine.ts'
import { oftenAsked } from './often-asked.ts'
import type { Rule, Settled } from './rule.ts'
import { readSayings } from './sayings.ts'

export interface Survey {
  rules: Rule[]
  dismissed: Settled[]
  /** By a rule's id, the later words that took it back for this person. */
  reversals: Map<string, Saying>
  suggestions: SurveyedSuggestion[]
}

export interface SurveyedSuggestion extends Suggestion {
  /** The rule that already says it. */
  rule?: Rule
  isDismissed: boolean
  /** The ids of the rules that it says the opposite of. */
  replaces: string[]
}

/** Enough to know a suggestion again, however often it was said. */
const MAX_ITEMS = 40

export const settledBy = ({ id, sayings }: Suggestion): Settled => ({
  suggestions: [id],
  items: [...new Set(sayings.map(({ item }) => item))].slice(0, MAX_ITEMS),
})

function settles(verdict: Settled | undefined, suggestion: Suggestion): boolean {
  const { items } = settledBy(suggestion)
  const known = items.filter((item) => verdict?.items.includes(item))
  return verdict?.suggestions.includes(suggestion.id) || known.length > items.length / 2
}

/** It also leaves what the next session start needs, so the worker and `capture` call it for that alone. */
export function surveyRules(clone: Clone, memory: Snapshot): Survey {
  const { rules, dismissed, tombstones } = readRules(clone, memory)
  const { sayings, mentions } = readSayings(clone, memory)
  const asks = sayings.flatMap(asksIn)
  const lasting = asks.filter(({ isLasting }) => isLasting)
  const claims = rules.flatMap((rule) => {
    const claim = binds(rule, clone) && claimOf(rule)
    return claim ? { rule, claim } : []
  })

  const reversals = new Map<string, Saying>()
  for (const { rule, claim } of claims) {
    // A teammate who did not make the rule can lift it only for themselves, until someone accepts their words.
    const counts = ({ saying }: Ask) => isBy(saying, clone.person) || isBy(saying, { name: '', email: rule.email })
    const [last] = lasting
      .filter((ask) => counts(ask) && isAboutTheSame(ask, claim))
      .sort((a, b) => Date.parse(b.saying.time) - Date.parse(a.saying.time) || b.saying.turn - a.saying.turn)
    if (last && reverses(last, rule, claim)) reversals.set(rule.id, last.saying)
  }

  const suggestions = mineSuggestions(asks, mentions).map((suggestion): SurveyedSuggestion => {
    const replaced = claims.filter(({ rule, claim }) => suggestion.asks.some((ask) => reverses(ask, rule, claim)))
    const [best] = suggestion.asks
    const said = claims.find(
      ({ rule, claim }) =>
        settles(rule.settles, suggestion) || (best?.forbids === claim.forbids && isAboutTheSame(best, claim)),
    )
    const isDismissed = dismissed.some((verdict) => settles(verdict, suggestion))
    return { ...suggestion, rule: said?.rule, isDismissed, replaces: replaced.map(({ rule }) => rule.id) }
  })

  const open = suggestions.filter(({ rule, isDismissed }) => !rule && !isDismissed)
  const asked = oftenAsked(open, clone.person)
  if (memory.tip) saveMined(clone, { email: clone.person.email, tombstones, asked, reversed: [...reversals.keys()] })
  return { rules, dismissed, reversals, suggestions }
}
