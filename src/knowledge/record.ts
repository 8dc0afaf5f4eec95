import { relativeText } from '../distill/paths.ts'
import type { Repo } from '../git/repo.ts'
import { changedFiles, worktreeRoots } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { DEAD_END_LABEL } from '../memory/dead-ends.ts'
import { formatEvent, type NewEvent, readEvents, readSomeEvents } from '../memory/event.ts'
import { assertWritable, formatOf } from '../memory/format.ts'
import { readMemory } from '../memory/intake.ts'
import { actorOf, newEvent } from '../memory/mint.ts'
import { decisionLog, INDEX_LOG } from '../memory/paths.ts'
import {
  DECISION_RECORDED,
  DIARY_ENTRY,
  decisionsOf,
  logOf,
  MEMORY_LINE_ADDED,
  MEMORY_LINE_REMOVED,
  unremovedMemoryLines,
} from '../memory/recorded.ts'
import { MAX_CLOCK, type Snapshot } from '../memory/snapshot.ts'
import { commitChange } from '../memory/write.ts'
import { attemptJob } from '../queue/attempt.ts'
import { enqueue } from '../queue/enqueue.ts'
import type { RecordJob } from '../queue/job.ts'
import { queuedFiles } from '../queue/waiting.ts'
import { wakeWorker } from '../queue/wake.ts'
import type { NamedSession } from '../sessions/current.ts'
import { isPrivate } from '../sessions/private.ts'
import { cancelReminder } from '../sessions/reminder.ts'
import { readSeen, writeSeen } from '../sessions/seen.ts'
import { explain, UsageError, UserError } from '../util/errors.ts'
import { assertWithin } from '../util/limits.ts'
import { oneLine, plural } from '../util/text.ts'
import { positionOf } from '../workflow/session/position.ts'

/** What people and agents record on purpose. Each goes through the queue, so a kill loses nothing. */

export interface Recorded {
  id: string
  /** As it was stored, after redaction. */
  text: string
}

export const describeRecorded = (verb: string, { id, text }: Recorded): string => `${verb} ${id}: ${text}`

const MAX_FILES = 50

/** A text as it may be stored: one redacted line, with paths relative to the repository. */
export function storable(clone: Clone, text: string, what: string): string {
  assertWithin('noteCharacters', text.length, what)
  const line = clone.redact(oneLine(relativeText(clone.redact(text), worktreeRoots(clone.repo))))
  if (!line) throw new UsageError(`${what} is empty.`)
  return line
}

type Change = Pick<RecordJob, 'events' | 'subject' | 'details'>

export async function commitRecord(clone: Clone, { events, subject, details }: Change): Promise<void> {
  await commitChange(clone, (draft) => {
    for (const folder of new Set(events.map(logOf)))
      draft.append(folder, ...events.filter((event) => logOf(event) === folder))
    return { ...events[0], subject, details }
  })
}

export async function record(clone: Clone, events: NewEvent[], subject: string, details: string[] = []): Promise<void> {
  const { repo } = clone
  // These are checked before queuing, because a queued record that can never be stored would be retried for ever.
  for (const event of events)
    assertWithin('eventBytes', Buffer.byteLength(formatEvent({ ...event, clock: MAX_CLOCK })), 'The event')
  assertWritable(formatOf(await readMemory(clone, { readOnly: true })))
  const change = { events, subject, details }
  const file = enqueue(repo, { kind: 'record', ...change })
  try {
    await attemptJob(repo, file, () => commitRecord(clone, change))
  } catch (cause) {
    throw new UserError(explain(cause), {
      cause,
      hint: 'Nothing is lost: it stays queued, and the next write commits it.',
    })
  }
  if (queuedFiles(repo).length > 0) wakeWorker(repo)
}

const MAX_SUBJECT_LENGTH = 80
const inFull = (text: string) => (text.length > MAX_SUBJECT_LENGTH ? [text] : [])

export async function remember(clone: Clone, typed: string, session?: NamedSession): Promise<Recorded> {
  const text = storable(clone, typed, 'The fact')
  const known = unremovedMemoryLines(readEvents(await readMemory(clone), INDEX_LOG)).find(
    ({ data }) => data.text === text,
  )
  if (known) return { id: known.id, text }
  const event = newEvent(actorOf(clone, session), MEMORY_LINE_ADDED, { text })
  await record(clone, [event], `memory: ${text}`, inFull(text))
  return { id: event.id, text }
}

export async function writeDiary(clone: Clone, typed: string, session?: NamedSession): Promise<Recorded> {
  const text = storable(clone, typed, 'The entry')
  const event = newEvent(actorOf(clone, session), DIARY_ENTRY, { text })
  await record(clone, [event], `memory: diary: ${text}`, inFull(text))
  return { id: event.id, text }
}

interface NewDecision {
  text: string
  why: string
  /** The alternatives that were considered. */
  rejected?: readonly string[]
  /** The id of the decision that this one retires, or the start of it. */
  supersedes?: string
}

/** When something was recorded and where the code was, if it is stored only later. */
export type Moment = Pick<NewEvent, 'time' | 'commit' | 'branch'>

const withoutFullStop = (text: string) => text.replace(/\.$/, '')

/** The alternatives end the reason, so that every reader shows and finds them, older releases included. */
function reasonOf(clone: Clone, { why, rejected = [] }: NewDecision): string {
  const reason = storable(clone, why, 'The reason')
  const others = rejected.flatMap((other) =>
    other.trim() ? withoutFullStop(storable(clone, other, 'The reason')) : [],
  )
  if (others.length === 0) return reason
  return storable(
    clone,
    `${withoutFullStop(reason)}. Rejected: ${others.join('; ')}.`,
    'The reason with its alternatives',
  )
}

const REPEAT_WITHIN_MS = 10 * 60_000

/** An agent may record one thing both through a tool and in its shell, and a worker that was killed starts again. */
function justRecorded(memory: Snapshot, { session, time, data }: NewEvent<Omit<NewDecision, 'rejected'>>) {
  if (!session) return undefined
  const own = decisionsOf(readSomeEvents(memory, [decisionLog(time)], (line) => line.includes(session)))
  return own.find(
    (known) =>
      known.data.text === data.text &&
      known.data.why === data.why &&
      (!data.supersedes || known.data.supersedes === data.supersedes) &&
      Math.abs(Date.parse(known.time) - Date.parse(time)) < REPEAT_WITHIN_MS &&
      !own.some((later) => later.data.supersedes === known.id),
  )
}

export async function decide(
  clone: Clone,
  typed: NewDecision & { section?: 'Dead ends' },
  session?: NamedSession,
  moment?: Moment,
): Promise<Recorded & NewDecision> {
  // Its agent may have been told to record before the session was made private.
  if (session && isPrivate(clone.repo, session))
    throw new UserError('This session is private, so nothing was recorded.', {
      hint: 'The user can record it from their own terminal, or first run: baton private --off',
    })
  const retired =
    typed.supersedes === undefined
      ? undefined
      : (await import('./find-decision.ts')).findDecision(clone, await readMemory(clone), typed.supersedes)
  const supersedes = retired?.id
  const decision = { text: storable(clone, typed.text, 'The decision'), why: reasonOf(clone, typed), supersedes }
  const files = changedFiles(clone.repo).slice(0, MAX_FILES).map(clone.redact)
  const memory = await readMemory(clone, { readOnly: true })
  const { intent, stage } = (await positionOf(memory, session)) ?? {}
  const retiredItem = retired?.textId && { supersedes: retired.textId, supersedesItem: retired.id }
  const data = { ...decision, ...retiredItem, section: typed.section, files, intent, stage }
  const event = { ...newEvent(actorOf(clone, session), DECISION_RECORDED, data), ...moment }
  const known = justRecorded(memory, { ...event, data: decision })
  if (known) return { id: known.id, ...decision }

  const details = [
    ...inFull(decision.text),
    `Why: ${decision.why}`,
    ...(supersedes ? [`Supersedes ${supersedes}`] : []),
  ]
  await record(clone, [event], `decision: ${decision.text}`, details)
  // The note of the superseded decision's commit has to say so.
  if (supersedes) await (await import('../capture/refresh-links.ts')).refreshLinks(clone)
  if (session) noteRecording(clone.repo, session)
  return { id: event.id, ...decision }
}

/** A dead end is a decision against an approach. Its text says so, or an older release would show it as the choice. */
export function recordDeadEnd(
  clone: Clone,
  { text, why }: Pick<NewDecision, 'text' | 'why'>,
  session?: NamedSession,
  moment?: Moment,
): Promise<Recorded & NewDecision> {
  const tried = storable(clone, text.replace(/^\s*dead[ -]end:/i, ''), 'The dead end')
  return decide(clone, { text: DEAD_END_LABEL + tried, why, section: 'Dead ends' }, session, moment)
}

/** The session needs no reminder now. It is captured when its turn ends, which puts a late decision in its commit's note. */
function noteRecording(repo: Repo, session: NamedSession): void {
  cancelReminder(repo, session)
  const seen = readSeen(repo, session)
  if (seen?.captureAskedAt) writeSeen(repo, { ...seen, captureAskedAt: undefined })
}

/** Adds these memory lines and removes those with these event ids, in one commit. */
export async function changeIndex(
  clone: Clone,
  added: readonly string[],
  removed: readonly string[],
  session?: NamedSession,
): Promise<void> {
  const actor = actorOf(clone, session)
  const events = [
    ...added.map((text) => newEvent(actor, MEMORY_LINE_ADDED, { text })),
    ...removed.map((target) => newEvent(actor, MEMORY_LINE_REMOVED, { target })),
  ]
  const subject = `memory: ${plural(added.length, 'line')} added, ${removed.length} removed`
  if (events.length > 0) await record(clone, events, subject, [...added])
}
