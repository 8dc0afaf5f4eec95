/** A title says what the work was: in the user's words where they say it, and else in the agent's. */
import { MAX_TITLE } from '../../../conversation/summary.ts'
import { groupBy } from '../../../util/collections.ts'
import { oneLine } from '../../../util/text.ts'
import { changesCode } from '../../content.ts'
import { type Scorer, scoreOf } from '../classifier/scorer.ts'
import type { Reading } from '../reading.ts'
import type { Statement } from '../statement.ts'
import { termsOf } from '../terms.ts'
import { featuresOfOffers } from './features.ts'
import { type Offer, offersIn } from './offers.ts'
import { shortened } from './shorten.ts'
import { countSpecific, POINTS_ELSEWHERE, requestAsTitle } from './wording.ts'

/** A session that says this little is about its opening words, if they make a request or nothing else tells what was done. */
const FEW = 12

const THIS_BRANCH = /\b(?:this|the current|the local) (?:branch|PR)\b(?!\/| #?\d)/i
const TRUNK = /^(?:main|master|trunk|dev|develop|HEAD|)$/

function mostEditedFile({ speeches }: Reading): string {
  const paths = speeches.flat().flatMap(({ entry }) => (entry.kind === 'edit' ? entry.path : []))
  const [edits = []] = [...groupBy(paths, (path) => path).values()].sort((a, b) => b.length - a.length)
  return edits[0]?.split(/[/\\]/).at(-1) ?? ''
}

/** "Fix tests" and "Review this branch" say what the work was only with the branch or the file that it was in. */
function withPlace(text: string, branch: string, file = ''): string {
  const isOwn = !TRUNK.test(branch)
  if (isOwn && THIS_BRANCH.test(text)) return shortened(text.replace(THIS_BRANCH, () => branch)).text
  if (countSpecific(termsOf(text)) > 0) return text
  const places = [isOwn && ` on ${branch}`, file && /^(?:fix|address)/i.test(text) && ` in ${file}`]
  return text + (places.find((place) => place && text.length + place.length <= MAX_TITLE) || '')
}

/** Each text that could be the title, with what the scorer sees of it. */
export function titleCandidates(reading: Reading): { offer: Offer; features: string[] }[] {
  const offers = offersIn(reading.speeches, reading.clean)
  const features = featuresOfOffers(offers, reading)
  return offers.map((offer, at) => ({ offer, features: features[at] ?? [] }))
}

function openingWords(statements: readonly Statement[], { speeches }: Reading): string | undefined {
  const goal = statements.find(({ section, terms }) => section === 'Goal' && terms.length > 0)
  if (!goal) return undefined
  const { text, cut } = shortened(requestAsTitle(goal.text))
  const entries = speeches.flat().map(({ entry }) => entry)
  const isPlain = cut !== 'ellipsis' && !POINTS_ELSEWHERE.test(text)
  if (goal.role === 'request' && isPlain) return text
  if (entries.some(({ kind }) => kind === 'commit')) return undefined
  const isWholePrompt = speeches[0]?.[0]?.candidates.length === 1
  return (isPlain && isWholePrompt) || !entries.some(changesCode) ? text : undefined
}

export function titleOf(statements: readonly Statement[], reading: Reading, scorer: Scorer): string {
  const opening = statements.length <= FEW && openingWords(statements, reading)
  if (opening) return oneLine(withPlace(opening, reading.branch))
  const scored = titleCandidates(reading).map(({ offer, features }) => ({ offer, score: scoreOf(features, scorer) }))
  const best = scored.sort((a, b) => b.score - a.score)[0]?.offer
  const title = best
    ? withPlace(best.text, reading.branch, mostEditedFile(reading))
    : shortened(requestAsTitle(statements[0]?.text ?? '')).text
  return oneLine(title) || 'Untitled session'
}
