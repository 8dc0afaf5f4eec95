import { committedAt } from '../git/commits.ts'
import { recentTrailers } from '../git/read-objects.ts'
import { isAncestor, resolveCommit } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import type { AuditEvent } from '../memory/event.ts'
import { formatOf } from '../memory/format.ts'
import { Snapshot } from '../memory/snapshot.ts'
import { UserError } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'
import { readIntent } from './read.ts'
import { minuteOf } from './state/describe.ts'
import { foldIntent, type Intent, stepsOfStage } from './state/intent.ts'
import { markOf } from './state/progress.ts'

/** An intent as it once was. */
export interface Moment {
  past: Intent
  /** For the audit trail, so it names no memory commit, whose id a purge would change. */
  label: string
  /** Where the code was. */
  code: string | undefined
}

const SECOND = 1000

/** The events that had happened when the commit was made. */
function eventsBefore(repo: Repo, events: readonly AuditEvent[], commit: string): AuditEvent[] {
  const heads = [...new Set(events.flatMap((event) => event.commit ?? []))]
  const firstLater = heads.find((head) => isAncestor(repo, commit, head))
  const earlier = firstLater
    ? events.slice(
        0,
        events.findIndex((event) => event.commit === firstLater),
      )
    : events
  // If the intent began on this commit, the result is its events up to the last one made on that commit.
  if (earlier.length === 0) return events.slice(0, events.findLastIndex((event) => event.commit === commit) + 1)

  // Someone may have continued the workflow on older code, so the events' times are checked too.
  const made = committedAt(repo, commit) + SECOND
  const inTime = earlier.slice(0, earlier.findLastIndex(({ time }) => Date.parse(time) < made) + 1)
  return inTime.length > 0 || !firstLater ? inTime : [...earlier]
}

/** The revision is a commit of the memory or of the code. */
export function momentAt(repo: Repo, intent: Intent, revision: string): Moment {
  const commit = resolveCommit(repo, revision)
  if (!commit) {
    throw new UserError(`"${oneLine(revision)}" is not a commit.`, {
      hint: 'Choose one from `git log` or from `git log baton/memory`.',
    })
  }
  const then = new Snapshot(repo, commit)
  const isMemory = formatOf(then) !== undefined
  const past = isMemory
    ? readIntent(then, intent.id)
    : foldIntent(intent.id, intent.graph, eventsBefore(repo, intent.events, commit))
  if (!past) throw new UserError(`The workflow ${intent.id} had not started at ${oneLine(revision)}.`)
  if (!isMemory) return { past, label: `code commit ${commit.slice(0, 7)}`, code: commit }
  const last = past.events.at(-1) ?? past.head.event
  return {
    past,
    label: minuteOf(last.time),
    code: recentTrailers(repo, commit, 'Baton-Code-Commit', 1)[0] ?? last.commit,
  }
}

export function momentStageBegan(intent: Intent, slug: string): Moment {
  const { event } =
    stepsOfStage(intent, slug).findLast(
      ({ move, progress }) => move.type !== 'intent.restored' && markOf(progress, slug)?.state === 'active',
    ) ?? {}
  const until = event ? intent.events.indexOf(event) : -1
  const events = intent.events.filter(({ data }, at) => at <= until || (event && data.partOf === event.id))
  const past = foldIntent(intent.id, intent.graph, events)
  if (!event || !past) {
    throw new UserError(`${slug} has never begun, so there is nothing to restore.`, { hint: 'Jump without --restore.' })
  }
  return { past, label: `${minuteOf(event.time)}, when ${slug} began`, code: event.commit }
}
