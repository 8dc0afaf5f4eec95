import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { uniqueBy } from '../../util/collections.ts'
import type { Saying } from './asks.ts'
import { type Candidate, type ListedRule, MAX_QUOTES } from './candidate.ts'
import { binds } from './in-force.ts'
import { writtenDownIn } from './instruction-files.ts'
import { askModelToWord, withModelsWording } from './model-wording.ts'
import { type AgentsNote, readAgentsNotes } from './own-memory.ts'
import { bareWords, lineOfRule, type Rule, type Settled } from './rule.ts'
import { type Survey, type SurveyedSuggestion, settledBy, surveyRules } from './survey.ts'

const evidenceOf = (sayings: readonly Saying[]) => ({
  sessions: [...new Set(sayings.map(({ session }) => session))],
  quotes: uniqueBy(sayings, ({ text }) => bareWords(text))
    .slice(0, MAX_QUOTES)
    .map(({ text }) => text),
})

const isNamedBy = (verdicts: readonly (Settled | undefined)[], id: string) =>
  verdicts.some((verdict) => verdict?.suggestions.includes(id))

function ofRule(clone: Clone, rule: Rule, { reversals, suggestions, dismissed }: Survey): Candidate {
  const { id, text, paths, author, quote } = rule
  const reversal = reversals.get(id)
  const said = suggestions.flatMap((suggestion) => (suggestion.rule === rule ? suggestion.sayings : []))
  const { sessions, quotes } = evidenceOf(reversal ? [reversal] : said)
  const held = reversal ? 'reversed' : 'standing'
  const state = binds(rule, clone) ? held : isNamedBy(dismissed, id) ? 'dismissed' : 'suggested'
  const scope = rule.scope === 'team' || !binds(rule, clone) ? 'team' : 'personal'
  const allQuotes = quote && !reversal ? [...new Set([quote, ...quotes])] : quotes
  return {
    row: { id, text, state, sessions, quotes: allQuotes, scope, paths, author, replaces: [] },
    rule,
    settles: rule.settles ?? { suggestions: rule.scope === 'proposed' ? [id] : [], items: [] },
  }
}

function ofSuggestion(suggestion: SurveyedSuggestion): Candidate {
  const { id, text, sayings, isDismissed, replaces } = suggestion
  const state = isDismissed ? 'dismissed' : 'suggested'
  return {
    row: { id, text, state, ...evidenceOf(sayings), scope: 'team', paths: [], replaces },
    settles: settledBy(suggestion),
  }
}

function ofNote({ id, entryId, text, agent, file, isPersonal }: AgentsNote, { rules, dismissed }: Survey): Candidate {
  const state = isNamedBy(dismissed, id) ? 'dismissed' : 'suggested'
  const scope = isPersonal ? 'personal' : 'team'
  const replaces = rules.flatMap((rule) => (rule.settles?.items.includes(entryId) ? rule.id : []))
  return {
    row: { id, text, state, sessions: [], quotes: [], scope, paths: [], source: { agent, file }, replaces },
    settles: { suggestions: [id], items: [entryId] },
  }
}

const STATES: ListedRule['state'][] = ['standing', 'reversed', 'suggested', 'dismissed']

/** Standing rules, then reversed ones, then suggestions, best first, and last those that were dismissed. */
export async function listCandidates(clone: Clone, memory: Snapshot, { asksModel = false } = {}): Promise<Candidate[]> {
  const survey = surveyRules(clone, memory)
  const own = survey.rules.filter((rule) => binds(rule, clone))
  const accepted = own.map(({ settles }) => settles)
  const lines = new Set(own.map(({ text }) => bareWords(text)))
  const isWrittenDown = writtenDownIn(clone.repo)
  const isNew = ({ row: { id, text } }: Candidate) =>
    !isNamedBy(accepted, id) && !lines.has(bareWords(text)) && !isWrittenDown(text)

  const mined = survey.suggestions.filter(({ rule }) => !rule).map(ofSuggestion)
  if (asksModel) await askModelToWord(clone, mined)
  const offered = [
    ...survey.rules.filter((rule) => !own.includes(rule)).map((rule) => ofRule(clone, rule, survey)),
    ...withModelsWording(clone, mined),
    ...(await readAgentsNotes(clone)).map((note) => ofNote(note, survey)),
  ]
  const standing = uniqueBy(own, (rule) => `${rule.scope} ${lineOfRule(rule)}`).map((rule) =>
    ofRule(clone, rule, survey),
  )
  const all = [...standing, ...uniqueBy(offered.filter(isNew), ({ row }) => row.id)]
  return all.sort((a, b) => STATES.indexOf(a.row.state) - STATES.indexOf(b.row.state))
}

export const listRules = async (
  clone: Clone,
  memory: Snapshot,
  { all = false, asksModel = false } = {},
): Promise<ListedRule[]> =>
  (await listCandidates(clone, memory, { asksModel }))
    .map(({ row }) => row)
    .filter(({ state }) => all || state !== 'dismissed')
