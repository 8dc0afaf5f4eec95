import { changedFiles } from '../../git/work-tree.ts'
import { HARNESSES } from '../../harness/registry.ts'
import type { Handover } from '../../memory/handovers.ts'
import { isBy, NO_DOMAIN } from '../../memory/person.ts'
import type { Session, SessionHeader } from '../../memory/session-file.ts'
import { savedGlance } from '../../sessions/glance.ts'
import { readSeen } from '../../sessions/seen.ts'
import { isSameSession } from '../../sessions/session-ref.ts'
import { findSource, findSources, isCaptured, isPending, type Source } from '../../sessions/sources.ts'
import { isFuture, recency } from '../../util/time.ts'
import type { BriefContext } from './context.ts'
import { inFull } from './digest.ts'

export interface ChosenSessions {
  /** The session that was just compacted. */
  own?: Session
  /** The session of the handover that leads the brief. */
  handed?: Session
  last?: Session
  teammates: Session[]
}

// About a quarter of a second of reading. More is left to the worker.
const MAX_UNREAD_BYTES = 40 * 1024 * 1024
const MAX_UNCAPTURED_TRIED = 4
const TEAMMATES_SHOWN = 3

async function distilledInPassing({ clone, memory }: BriefContext, source: Source): Promise<Session | undefined> {
  if (savedGlance(clone, source)?.hasContent === false) return undefined
  const { summariseUnlessForgotten } = await import('../../sessions/summarise.ts')
  return summariseUnlessForgotten(clone, memory, source, MAX_UNREAD_BYTES)
}

/** A session that was killed, or has only just ended, is newer than anything stored. */
async function lastUncaptured(context: BriefContext, since: number): Promise<Session | undefined> {
  const { clone, harness, session } = context
  const sources = await findSources(clone.repo, {
    harnesses: harness ? [harness] : HARNESSES,
    folders: [clone.repo.root],
    since,
  })
  const isNewer = (source: Source) => since === 0 || !isFuture(source.modifiedAt)
  const waiting = sources.filter(
    (source) => isNewer(source) && !isSameSession(source, session) && isPending(clone.repo, source),
  )
  let errand: Session | undefined
  for (const source of waiting.slice(0, MAX_UNCAPTURED_TRIED)) {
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

/** Sessions on this branch come first, and then those on the files that are now changed. None appears twice. */
export async function chooseSessions(context: BriefContext, handover?: Handover): Promise<ChosenSessions> {
  const { clone, digest, head, session } = context
  const stored = digest.sessions
    .filter((each) => !isSameSession(each, session))
    .sort((a, b) => recency(b.endedAt) - recency(a.endedAt))
  // A session that ran on this machine before user.email was set is still this person's.
  const isOwn = (each: SessionHeader) =>
    isBy(each, clone.person) || (each.email.endsWith(NO_DOMAIN) && readSeen(clone.repo, each) !== undefined)
  const storedOwn = stored.filter(isOwn)
  const uncaptured = await lastUncaptured(context, storedOwn[0] ? Math.max(0, recency(storedOwn[0].endedAt)) : 0)
  const own = uncaptured ? [uncaptured, ...storedOwn.filter(({ name }) => name !== uncaptured.name)] : storedOwn
  // A machine's errand is shown only where there is nothing else.
  const hasWork = [...own, ...stored].some(({ errand }) => !errand)
  const mine = own.filter(({ errand }) => !(errand && hasWork))
  const theirs = stored.filter((each) => !isOwn(each) && !(each.errand && hasWork))

  const isOnBranch = ({ branch }: SessionHeader) => branch !== undefined && branch === head.branch
  let changed: string[] | undefined
  const isOnFiles = ({ files }: SessionHeader) => {
    changed ??= changedFiles(clone.repo)
    return files.some((file) => changed?.includes(file))
  }
  const last = mine.find(isOnBranch) ?? mine.find(isOnFiles) ?? mine[0]
  const related = theirs.filter((each) => isOnBranch(each) || isOnFiles(each))
  const closest = related.length > TEAMMATES_SHOWN ? [...related.filter(isOnFiles), ...related] : related
  const teammates = [...new Set(closest.length > 0 || last ? closest : theirs)].slice(0, TEAMMATES_SHOWN)
  const handed = stored.find(({ name }) => name === handover?.session && name !== context.loaded)
  const isNew = ({ name }: SessionHeader) => name !== context.loaded && name !== handed?.name
  return {
    own: await compactedSession(context),
    handed: handed && inFull(digest, handed),
    last: last && isNew(last) ? inFull(digest, last) : undefined,
    teammates: teammates.filter(isNew).map((each) => inFull(digest, each)),
  }
}
