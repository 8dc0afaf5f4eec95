/** What the title's scorer sees of an offer: its words, its kind, and how much of the session's work it covers. */
import type { Speech } from '../candidates.ts'
import { wordFeatures } from '../classifier/features.ts'
import { flags, steps } from '../classifier/scorer.ts'
import type { Reading } from '../reading.ts'
import { isQuestion, LEANS_BACK } from '../sentences.ts'
import { shareIn, termsOf } from '../terms.ts'
import type { Kind, Offer } from './offers.ts'
import { countSpecific, POINTS_ELSEWHERE, typeOfSubject } from './wording.ts'

/** The user's words, the agent's words, and what was written as a title. */
const VOICES: Record<Kind, string> = {
  opening: 'asked',
  request: 'asked',
  remark: 'asked',
  plan: 'titled',
  commit: 'titled',
  pullRequest: 'titled',
  intention: 'told',
  report: 'told',
  answer: 'told',
  heading: 'told',
}

/** The share of the session's edits that each turn made, and that each commit took, by its subject. */
function sharesOfWork(turns: readonly Speech[][]): { ofTurn: number[]; ofCommit: Map<unknown, number> } {
  const counts = turns.map((speeches) => speeches.filter(({ entry }) => entry.kind === 'edit').length)
  const total = Math.max(
    counts.reduce((sum, count) => sum + count, 0),
    1,
  )
  const ofCommit = new Map<unknown, number>()
  let uncommitted = 0
  for (const { entry, candidates } of turns.flat()) {
    if (entry.kind === 'edit') uncommitted++
    if (entry.kind !== 'commit') continue
    ofCommit.set(candidates[0], uncommitted / total)
    uncommitted = 0
  }
  return { ofTurn: counts.map((count) => count / total), ofCommit }
}

const SHARES = [0.1, 0.25, 0.5, 0.75]

/** The features of each offer, in order. */
export function featuresOfOffers(offers: readonly Offer[], reading: Reading): string[][] {
  const { speeches: turns, statements, centrality, branch } = reading
  const roles = new Map(statements.map(({ thought }) => [thought?.opening, thought?.role]))
  const { ofTurn, ofCommit } = sharesOfWork(turns)
  const asked = offers.flatMap(({ kind, terms }) => (kind === 'opening' ? terms : []))
  const ofBranch = termsOf(branch.replace(/[/_-]/g, ' '))
  const mostCentral = Math.max(...offers.map(({ terms }) => centrality(terms)), 0.01)
  const didWork = ofTurn.some((share) => share > 0)

  return offers.map(({ kind, text, terms, candidate, cut, turn, order }) => {
    const voice = VOICES[kind]
    const words = wordFeatures(text)
    const echoes = offers.filter((other) => VOICES[other.kind] !== voice && shareIn(terms, other.terms) >= 0.4)
    const shared = [
      `cut ${cut}`,
      `role ${roles.get(candidate.text) ?? 'none'}`,
      ...steps('specific', countSpecific(terms), [1, 2, 3, 5]),
      ...steps('terms', terms.length, [2, 3, 4, 6, 8]),
      ...steps('central', centrality(terms) / mostCentral, [0.4, 0.6, 0.8, 0.95]),
      ...steps('work', ofCommit.get(candidate) ?? ofTurn[turn] ?? 0, SHARES),
      ...steps('turn', turn, [1, 2, 4, 8]),
      ...steps('echoes', echoes.length, [1, 2, 4]),
      ...steps('as asked', kind === 'opening' ? 0 : shareIn(terms, asked), SHARES),
      ...steps('as branch', shareIn(ofBranch, terms), [0.2, 0.5]),
      ...flags({
        question: isQuestion(text),
        pointer: POINTS_ELSEWHERE.test(text) || LEANS_BACK.test(text),
        located: /^`[^`]*`(?::| [-–—])|:\d|\blines? \d/i.test(text),
        pasted: /^[^\p{L}`]|[=|{}<>]|\berror:/iu.test(text),
        labelled: /^[^:]{1,30}: /.test(text),
        personal: /\b(?:I|we|you|my|me)\b/i.test(text),
        reworded: voice !== 'titled' && !candidate.text.startsWith(text.slice(0, 8)),
      }),
    ]
    return [
      'always',
      kind,
      `${kind} ${candidate.passage.kind}`,
      ...steps(`${kind} order`, order, [1, 2, 4]),
      ...steps(`${kind} count`, offers.filter((other) => other.kind === kind).length, [2, 4]),
      ...flags({ [`${kind} beside commits`]: ofCommit.size > 0, [`${kind} without edits`]: !didWork }),
      ...(candidate.source === 'subject' ? [`type ${typeOfSubject(candidate.text)}`] : []),
      ...shared,
      ...words,
      ...[...shared, ...words.filter((word) => !word.startsWith('word '))].map((feature) => `${voice} ${feature}`),
    ]
  })
}
