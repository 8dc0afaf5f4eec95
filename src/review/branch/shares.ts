import type { History } from '../../knowledge/history.ts'
import type { LinkEvent } from '../../memory/links.ts'
import type { Session } from '../../memory/session-file.ts'
import { readSessionsNamed, sessionTable } from '../../memory/sessions.ts'
import { compareText } from '../../util/text.ts'
import { DAY_MS, HOUR_MS } from '../../util/time.ts'
import type { Range } from './range.ts'

/** The part of a session that belongs to a range. One long session often makes several branches. */
export interface Share {
  session: Session
  /** Its links to the range's commits, without guesses. With none, it only ran on the branch. */
  links: LinkEvent[]
  turns: [first: number, last: number]
}

const isSure = ({ data }: LinkEvent) => !data.likely
const turnsOf = (links: readonly LinkEvent[]) => links.flatMap(({ data: { turns } }) => (turns ? [turns] : []))

/** The turns of its commits, and those around them up to the session's other commits. */
function turnsAround(own: readonly LinkEvent[], others: readonly LinkEvent[]): Share['turns'] {
  const [ownTurns, otherTurns] = [turnsOf(own).flat(), turnsOf(others)]
  if (ownTurns.length === 0) return [0, Number.POSITIVE_INFINITY]
  const [first, last] = [Math.min(...ownTurns), Math.max(...ownTurns)]
  const before = otherTurns.flatMap(([from, to]) => (from < first ? Math.min(to + 1, first) : []))
  const after = otherTurns.flatMap(([from, to]) => (to > last ? Math.max(from - 1, last) : []))
  return [Math.max(0, ...before), Math.min(...after)]
}

/** A branch's name may have been used before, so only what is this near to its commits counts. */
const LEAD_MS = 3 * DAY_MS

/** When the work on the range went on. It has no end while the branch is still open. */
export function periodOf({ commits, isOpen }: Range): (time: string) => boolean {
  const began = commits.reduce((earliest, { authoredAt }) => Math.min(earliest, authoredAt), Date.now())
  const ended = commits.reduce((latest, { committedAt }) => Math.max(latest, committedAt), 0)
  return (time) => Date.parse(time) >= began - LEAD_MS && (isOpen || Date.parse(time) <= ended + HOUR_MS)
}

/** The sessions that made the range's commits, and those that ran on its branch and made no other. Oldest first. */
export function sharesOf(
  history: History,
  range: Range,
  links: readonly LinkEvent[],
  isInPeriod: (time: string) => boolean,
): Share[] {
  const inRange = new Set(range.commits.map(({ id }) => id))
  const unlinked = [...(range.branch ? sessionTable(history.memory) : [])].flatMap(
    ({ name, branch, startedAt, errand }) =>
      branch === range.branch && !errand && isInPeriod(startedAt) && history.links.ofSession(name).length === 0
        ? { session: name, time: startedAt }
        : [],
  )
  const sure = links.filter(isSure)
  // A guess alone would bring another branch's goals and decisions into this review.
  const sessions = readSessionsNamed(history.memory, [...links, ...unlinked]).filter(
    ({ name, branch }) => (branch && branch === range.branch) || sure.some(({ session }) => session === name),
  )
  const elsewhere = history.linksOf(
    sessions
      .flatMap(({ name }) => history.links.ofSession(name))
      .flatMap(({ commit }) => (inRange.has(commit) ? [] : commit)),
  )
  return sessions
    .sort((a, b) => compareText(a.startedAt, b.startedAt))
    .map((session) => {
      const isOwn = (link: LinkEvent) => link.session === session.name
      const own = sure.filter(isOwn)
      return { session, links: own, turns: turnsAround(own, elsewhere.filter(isOwn)) }
    })
}
