import { readRef } from '../../git/refs.ts'
import type { Handover } from '../../memory/handovers.ts'
import { isBy, NO_DOMAIN } from '../../memory/person.ts'
import type { Session, SessionHeader } from '../../memory/session-file.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { clearedSessions, readSeen } from '../../sessions/seen.ts'
import { isSameSession } from '../../sessions/session-ref.ts'
import { findSource, isCaptured, type Source } from '../../sessions/sources.ts'
import { firstOf, uniqueBy } from '../../util/collections.ts'
import { recency } from '../../util/time.ts'
import { isTrunkName } from '../../util/trunks.ts'
import type { BriefContext } from './context.ts'
import { inFull } from './digest.ts'
import { isTrivial } from './essence.ts'
import { type Nearby, nearby } from './nearby.ts'
import { uncapturedSince } from './uncaptured.ts'

export interface ChosenSessions {
  /** The session that was just compacted. */
  own?: Session
  /** The session of the handover that leads the brief. */
  handed?: Session
  last?: Session
  /** This person's other sessions on this branch or these files and, on a trunk, their newest. */
  earlier: Session[]
  teammates: Session[]
  /** When this person's last stored session ended, in milliseconds, or 0. */
  storedUntil: number
}

// About a quarter of a second of reading. More is left to the worker.
const MAX_UNREAD_BYTES = 40 * 1024 * 1024
const SESSIONS_SHOWN = 4
const OWN_SHOWN_ON_TRUNK = 2
const TEAMMATES_SHOWN = 3

async function distilledInPassing({ clone, memory }: BriefContext, source: Source): Promise<Session | undefined> {
  const { summariseUnlessForgotten } = await import('../../sessions/summarise.ts')
  return summariseUnlessForgotten(clone, memory, source, MAX_UNREAD_BYTES)
}

/** A session that was killed, or has only just ended, is newer than anything stored. */
async function lastUncaptured(context: BriefContext, since: number): Promise<Session | undefined> {
  let errand: Session | undefined
  for (const source of await uncapturedSince(context.clone, context, since)) {
    const distilled = await distilledInPassing(context, source)
    if (distilled && !distilled.errand) return distilled
    errand ??= distilled
  }
  return errand
}

async function compactedSession(context: BriefContext): Promise<Session | undefined> {
  const { clone, session, digest } = context
  if (context.occasion !== 'compact' || !session) return undefined
  const source = await findSource(clone.repo, session, session.transcript)
  const header = digest.sessions.find((each) => isSameSession(each, session))
  const stored = header && inFull(digest, header)
  return source && !(stored && isCaptured(clone.repo, source))
    ? ((await distilledInPassing(context, source)) ?? stored)
    : stored
}

/** A session that ran on this machine before user.email was set is still this person's. */
const isOwn = ({ clone }: BriefContext, session: SessionHeader) =>
  isBy(session, clone.person) || (session.email.endsWith(NO_DOMAIN) && readSeen(clone.repo, session) !== undefined)

/** The first few that did real work. */
function substantial({ digest }: BriefContext, sessions: readonly SessionHeader[], limit: number): Session[] {
  const isWork = (header: SessionHeader) => !header.errand && !isTrivial(inFull(digest, header))
  return firstOf(new Set(sessions), limit, isWork).map((header) => inFull(digest, header))
}

/** Sessions on this branch come first, and then those on the files that are now changed. None appears twice. */
export async function chooseSessions(
  context: BriefContext,
  handover?: Handover,
  near: Nearby = nearby(context),
): Promise<ChosenSessions> {
  const { clone, digest, head, session } = context
  const kept = privateSessionNames(clone.repo)
  const leftOut = [session, ...clearedSessions(clone.repo, session)]
  const isWanted = (each: SessionHeader) => !leftOut.some((other) => isSameSession(each, other)) && !kept.has(each.name)
  const stored = uniqueBy([...digest.sessions, ...near.sessions], ({ name }) => name)
    .filter(isWanted)
    .sort((a, b) => recency(b.endedAt) - recency(a.endedAt))
  const storedOwn = stored.filter((each) => isOwn(context, each))
  const storedUntil = storedOwn[0] ? Math.max(0, recency(storedOwn[0].endedAt)) : 0
  const uncaptured = context.isAhead ? undefined : await lastUncaptured(context, storedUntil)
  const mine =
    uncaptured && isWanted(uncaptured)
      ? [uncaptured, ...storedOwn.filter(({ name }) => name !== uncaptured.name)]
      : storedOwn
  const theirs = stored.filter((each) => !storedOwn.includes(each))

  const isOnBranch = ({ branch }: SessionHeader) => branch !== undefined && branch === head.branch
  const isOnFiles = ({ files }: SessionHeader) => files.some((file) => near.changed.includes(file))
  // Everyone's work lands on a trunk, so there the files say more than the branch does.
  const isOnTrunk = isTrunkName(head.branch ?? '')
  const [closest, close] = isOnTrunk ? [isOnFiles, isOnBranch] : [isOnBranch, isOnFiles]
  const related = (sessions: readonly SessionHeader[]) => [...sessions.filter(closest), ...sessions.filter(close)]

  const relatedOwn = substantial(context, related(mine), isOnTrunk ? OWN_SHOWN_ON_TRUNK : SESSIONS_SHOWN)
  // People return to a trunk between branches, so there the newest session is never passed over.
  const newest = isOnTrunk || relatedOwn.length === 0 ? substantial(context, mine, 1) : []
  const isFinished = ({ branch }: Session) => !branch || !readRef(clone.repo, `refs/heads/${branch}`)
  const leading = relatedOwn.some(isOnFiles) ? [] : newest.filter(isFinished)
  const own = uniqueBy([...leading, ...relatedOwn.slice(0, 1), ...newest, ...relatedOwn], ({ name }) => name)
  const [last, ...earlier] = isOnTrunk ? own.slice(0, OWN_SHOWN_ON_TRUNK) : own
  const relatedTheirs = substantial(context, related(theirs), TEAMMATES_SHOWN)
  const teammates = relatedTheirs.length > 0 || last ? relatedTheirs : substantial(context, theirs, TEAMMATES_SHOWN)
  const fallback = (sessions: readonly SessionHeader[]) => {
    const ordered = [...related(sessions), ...sessions]
    const found = ordered.find(({ errand }) => !errand) ?? ordered[0]
    return found && inFull(digest, found)
  }
  // A trivial session or an errand stands only where there is nothing else.
  const hasWork = last !== undefined || teammates.length > 0
  const slight = hasWork ? undefined : fallback([...mine, ...theirs])
  const isSlightOwn = mine.some(({ name }) => name === slight?.name)

  const handed = stored.find(({ name }) => name === handover?.session && name !== context.loaded)
  const news = (sessions: readonly (Session | undefined)[]) =>
    sessions.flatMap((each) => (each && each.name !== context.loaded && each.name !== handed?.name ? each : []))
  return {
    own: await compactedSession(context),
    handed: handed && inFull(digest, handed),
    last: news([isSlightOwn ? slight : last])[0],
    earlier: news(earlier).slice(0, SESSIONS_SHOWN - 1 - teammates.length),
    teammates: news(isSlightOwn ? teammates : [...teammates, slight]),
    storedUntil,
  }
}
