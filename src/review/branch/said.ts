import { type Item, OFFLINE, type Section } from '../../conversation/summary.ts'
import { itemsOfSession, type StoredItem } from '../../knowledge/items.ts'
import { choreOf } from '../../knowledge/standing/match-step.ts'
import { shortId } from '../../knowledge/standing/standing.ts'
import { termsOf } from '../../knowledge/wording.ts'
import type { LinkEvent } from '../../memory/links.ts'
import { uniqueBy } from '../../util/collections.ts'
import { plural } from '../../util/text.ts'
import { sharedTerms, symbolsIn } from './earlier.ts'
import type { Range } from './range.ts'
import type { Share } from './shares.ts'

/** What of the sessions' words is worth a reviewer's time. A summary is written for the next agent, and holds much else. Pure. */

export interface Said extends StoredItem {
  /** A few words on how to take it. */
  remark?: string
}

const linesOf = (link: LinkEvent) => link.data.matched?.[0] ?? 1
const sizeOf = ({ links }: Share) => links.reduce((sum, link) => sum + linesOf(link), 0)

/** The first of each list comes before the second of any. */
const inTurns = <Each>(lists: readonly Each[][]): Each[] =>
  lists
    .flatMap((list) => list.map((each, place) => ({ each, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ each }) => each)

const itemsOf = ({ session, turns: [first, last] }: Share, wanted: Section) =>
  itemsOfSession(session)
    .filter(({ section, turn }) => section === wanted && turn >= first && turn <= last)
    .sort((a, b) => a.rank - b.rank)

const isSameText = (a: string, b: string) => a.includes(b.replace(/…$/, '')) || b.includes(a.replace(/…$/, ''))

const GOALS_PER_SESSION = 2
/** Fewer is an errand such as "fix the tests", or a reply such as "go on". */
const MIN_REQUEST_TERMS = 4
const saysEnough = ({ text }: StoredItem) => termsOf(text).length >= MIN_REQUEST_TERMS

function requestOf({ session: { name, author, email } }: Share, link: LinkEvent): Said {
  const { id, time, commit, data } = link
  const origin = { inferred: true, author, email, session: name, files: [], time }
  return { ...origin, id, text: data.request, section: 'Goal', remark: `for ${shortId(commit)}` }
}

/** A session's goal, and then each later request that explains one of its commits. */
function askedIn(share: Share, subjects: ReadonlyMap<string, string>): Said[] {
  const stored = itemsOf(share, 'Goal')
  // After the opening, the user's sentences are mostly the detail of a report. The agent's is its summary of a plan.
  const goals = stored.filter(({ speaker }, at) => at === 0 || speaker === 'agent').slice(0, GOALS_PER_SESSION)
  const links = share.links
    .filter(({ data: { request } }) => request && !stored.some(({ text }) => isSameText(text, request)))
    .sort((a, b) => linesOf(b) - linesOf(a))
  const telling = links.filter(
    ({ commit, data: { request } }) =>
      symbolsIn(request).size > 0 || sharedTerms(request, termsOf(subjects.get(commit) ?? '')) > 1,
  )
  const chosen = goals.length + telling.length > 0 ? telling : links.slice(0, 1)
  return [...goals, ...chosen.map((link) => requestOf(share, link))]
}

function askedOf(shares: readonly Share[], { commits }: Range): Said[] {
  const subjects = new Map(commits.map(({ id, subject }) => [id, subject]))
  const makers = shares.filter(({ links }) => links.length > 0)
  const all = inTurns((makers.length > 0 ? makers : shares).map((share) => askedIn(share, subjects)))
  return uniqueBy(
    all.filter((item, at) => at === 0 || saysEnough(item)),
    ({ text }) => text,
  )
}

const LIMITING =
  /\b(not|no|never|without|only|must|always|avoid|keep|use|should|instead|rather|prefer|unless|ensure|(needs?|has|have) to|make sure|at (most|least))\b|n['’]t\b/i
const OTHER_SCRIPT = /[^\P{L}a-z]/iu
/** Longer is a pasted log or review. */
const MAX_CONSTRAINT_LENGTH = 240

/** The offline distiller files any order under Instructions. A constraint says how, and not just what to do next. */
const isConstraint = ({ text }: Item, { session }: Share) =>
  session.distiller !== OFFLINE ||
  (text.length <= MAX_CONSTRAINT_LENGTH && (LIMITING.test(text) || OTHER_SCRIPT.test(text)))

const madeCommitIn = ({ links }: Share, turn: number) =>
  links.some(({ data: { turns } }) => turns && turns[0] <= turn && turn <= turns[1])

/** A doubtful decision is kept out of the log. But a reason that was given on the way to a commit is what the diff lacks. */
const decisionsIn = (share: Share): Said[] =>
  itemsOf(share, 'Decisions').flatMap((item) =>
    !item.tentative ? item : item.why && madeCommitIn(share, item.turn) ? { ...item, remark: 'less sure' } : [],
  )

const STEPS_PER_SESSION = 3
/** Few steps are seen to be done, so one that more commits of its session's files than this have followed is taken for done. */
const MAX_LATER_COMMITS = 2
/** More steps than this are a plan's checklist, which the next commit carries out. */
const MAX_LOOSE_STEPS = 8
const RUNS_CHECKS = /^run\b.*\b(tests?|lint\w*)\b/i
const LEFT_OUT =
  /\b(follow-?up|defer\w*|out of scope|skipp\w+|fail(s|ing)|TODO|separate (PR|pull|branch)|not (yet )?(implemented|handled|covered|tested|supported))\b/i

function stepsIn(share: Share, { commits }: Range, asked: readonly Said[]): Said[] {
  const { session, links } = share
  const isLater = ({ id, authoredAt }: Range['commits'][number], turn: number) => {
    const turns = links.find(({ commit }) => commit === id)?.data.turns
    return turns ? turns[1] > turn : authoredAt > Date.parse(session.endedAt)
  }
  const mayFinish = ({ files }: Range['commits'][number]) =>
    files.some((file) => session.files.length === 0 || session.files.includes(file))
  const requests = [...asked.map(({ text }) => text), ...links.flatMap(({ data }) => data.request || [])]
  const steps = itemsOf(share, 'Next steps')
  const mostLater = steps.length > MAX_LOOSE_STEPS ? 0 : MAX_LATER_COMMITS
  return steps
    .filter(({ text }) => !choreOf(text) && !RUNS_CHECKS.test(text) && !requests.includes(text))
    .flatMap((item) => {
      const later = commits.filter((commit) => isLater(commit, item.turn))
      if (later.filter(mayFinish).length > mostLater && !LEFT_OUT.test(item.text)) return []
      return { ...item, remark: later.length > 0 ? `${plural(later.length, 'commit')} came after` : undefined }
    })
    .slice(0, STEPS_PER_SESSION)
}

/** In each section the session that wrote the most lines goes first, but the latest knows best what is left. */
export function saidIn(oldestFirst: readonly Share[], range: Range): Said[] {
  const shares = oldestFirst.toSorted((a, b) => sizeOf(b) - sizeOf(a))
  const asked = askedOf(shares, range)
  const constraintsIn = (share: Share) =>
    itemsOf(share, 'Instructions').filter(
      (item) => isConstraint(item, share) && !asked.some(({ text }) => text === item.text),
    )
  return [
    ...asked,
    ...inTurns(shares.map(constraintsIn)),
    ...inTurns(shares.map(decisionsIn)),
    ...inTurns(shares.map((share) => itemsOf(share, 'Dead ends'))),
    ...oldestFirst.toReversed().flatMap((share) => stepsIn(share, range, asked)),
  ]
}
