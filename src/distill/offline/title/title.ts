/** A title says what the work was: in the user's words where they say it, and else in the agent's. */
import { MAX_TITLE } from '../../../conversation/summary.ts'
import { groupBy } from '../../../util/collections.ts'
import { oneLine } from '../../../util/text.ts'
import { type Scorer, scoreOf } from '../classifier/scorer.ts'
import type { Reading } from '../reading.ts'
import type { Statement } from '../statement.ts'
import { featuresOfOffers } from './features.ts'
import { type Offer, offersIn } from './offers.ts'
import { shortened } from './shorten.ts'
import { countSpecific, POINTS_ELSEWHERE, requestAsTitle } from './wording.ts'

/** A session that says this little is about its opening words, if they make a request or nothing was committed. */
const FEW = 12

const THIS_BRANCH = /\b(?:this|the current|the local) (?:branch|PR)\b(?!\/| #?\d)/i
const TRUNK = /^(?:main|master|trunk|dev|develop|HEAD|)$/

function mostEditedFile({ speeches }: Reading): string {
  const paths = speeches.flat().flatMap(({ entry }) => (entry.kind === 'edit' ? entry.path : []))
  const [edits = []] = [...groupBy(paths, (path) => path).values()].sort((a, b) => b.length - a.length)
  return edits[0]?.split(/[/\\]/).at(-1) ?? ''
}

/** "Fix tests" and "Review this branch" say what the work was only with the branch or the file that it was in. */
function withPlace({ text, terms }: Offer, reading: Reading): string {
  const branch = TRUNK.test(reading.branch) ? '' : reading.branch
  if (branch && THIS_BRANCH.test(text)) return shortened(text.replace(THIS_BRANCH, () => branch)).text
  if (countSpecific(terms) > 0) return text
  const file = mostEditedFile(reading)
  const places = [branch && ` on ${branch}`, file && ` in ${file}`]
  return text + (places.find((place) => place && text.length + place.length <= MAX_TITLE) ?? '')
}

/** Each text that could be the title, with what the scorer sees of it. */
export function titleCandidates(reading: Reading): { offer: Offer; features: string[] }[] {
  const offers = offersIn(reading.speeches, reading.clean)
  const features = featuresOfOffers(offers, reading)
  return offers.map((offer, at) => ({ offer, features: features[at] ?? [] }))
}

function openingWords(statements: readonly Statement[], hasCommits: boolean): string | undefined {
  const goals = statements.filter(({ section, terms }) => section === 'Goal' && terms.length > 0)
  const request = goals.find(({ role, text }) => role === 'request' && !POINTS_ELSEWHERE.test(requestAsTitle(text)))
  const opening = request ?? (hasCommits ? undefined : goals[0])
  return opening && shortened(requestAsTitle(opening.text)).text
}

export function titleOf(statements: readonly Statement[], reading: Reading, scorer: Scorer): string {
  const hasCommits = reading.speeches.some((turn) => turn.some(({ entry }) => entry.kind === 'commit'))
  const opening = statements.length <= FEW && openingWords(statements, hasCommits)
  if (opening) return oneLine(opening)
  const scored = titleCandidates(reading).map(({ offer, features }) => ({ offer, score: scoreOf(features, scorer) }))
  const best = scored.sort((a, b) => b.score - a.score)[0]?.offer
  const title = best ? withPlace(best, reading) : shortened(requestAsTitle(statements[0]?.text ?? '')).text
  return oneLine(title) || 'Untitled session'
}
