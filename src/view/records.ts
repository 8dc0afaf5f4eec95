import type { Amendments } from '../knowledge/amended.ts'
import { type Decision, recordedDecisions } from '../memory/decisions.ts'
import { type AuditEvent, parseLog, readEvents } from '../memory/event.ts'
import { readHandovers } from '../memory/handovers.ts'
import { DAY_LOG, DECISION_LOG, isLogPath } from '../memory/paths.ts'
import { type Projection, readProjection } from '../memory/projection.ts'
import { DIARY_ENTRY, diaryOf } from '../memory/recorded.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import type { Entry, Kind } from './model.ts'

/** The timeline's entries for what people recorded on purpose. */

export function entryOf(kind: Kind, event: AuditEvent<unknown>, text: string): Entry {
  const { id, time, author, agent, branch, session } = event
  return { kind, id, time, author, agent, branch, text, related: session ? [session] : undefined }
}

const DIARY_ROWS: Projection<Entry> = {
  name: 'diary-1',
  folders: [DAY_LOG],
  rowsOf: (path, text) =>
    isLogPath(path) && text.includes(DIARY_ENTRY)
      ? diaryOf(parseLog(path, text)).map((event) => ({ ...entryOf('note', event, event.data.text), tags: ['diary'] }))
      : [],
}

export function decisionEntry(decision: Decision): Entry {
  const { id, time, author, agent, branch, text, why, inferred, session, supersedes, files } = decision
  return {
    ...{ kind: 'decision', id, time, author, agent, branch, text, why },
    tags: inferred ? ['inferred'] : undefined,
    // An inferred decision has all its session's files, which says little of any one.
    files: inferred ? undefined : files,
    related: [session ?? [], supersedes ?? []].flat(),
  }
}

export function recordedEntries(memory: Snapshot, amendments: Amendments): Entry[] {
  const decisions = recordedDecisions(readEvents(memory, DECISION_LOG)).map((each) =>
    decisionEntry(amendments.apply(each)),
  )
  const handovers = readHandovers(memory).map(({ ended, ...event }): Entry => {
    const { name, message, to, intent } = event.data
    const state = ended ? `${ended.type.replace('handover.', '')} by ${ended.author}` : 'waiting'
    return {
      ...entryOf('handover', event, message || name),
      tags: [to ? `to ${to}` : [], state].flat(),
      workflow: intent,
    }
  })
  return [...decisions, ...handovers, ...readProjection(memory, DIARY_ROWS)]
}
