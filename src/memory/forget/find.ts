import { oneLine } from '../../util/text.ts'
import { warningsDuring } from '../../util/warnings.ts'
import { type AuditEvent, ofType, readEvents } from '../event.ts'
import { itemId } from '../item-ids.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, SESSIONS } from '../paths.ts'
import { decisionsOf, diaryOf, FACT_ADDED, Text, withReason } from '../records.ts'
import type { Session } from '../session-file.ts'
import { readSessions } from '../sessions.ts'
import type { Snapshot } from '../snapshot.ts'
import { wordingInHistory } from './history.ts'
import { tombstonesOfItem } from './items.ts'
import { readTombstones, type Tombstone } from './tombstone.ts'

/** Something that can be forgotten. */
export interface Target {
  kind: 'session' | 'decision' | 'inferred decision' | 'memory line' | 'diary entry' | 'forgotten record'
  id: string
  /** How it is shown. */
  text: string
  /** One, or one for each time that the same memory line was added. */
  tombstones: Tombstone[]
  /** The texts by which it is found. */
  says: string[]
}

export const sessionTarget = (session: { name: string; id: string }, text: string, says: string[] = []): Target => ({
  kind: 'session',
  id: session.name,
  text,
  tombstones: [{ id: session.name, source: session.id, purged: false }],
  says,
})

function sessionTargets(session: Session): Target[] {
  const { name, title, items } = session
  const rest = items.flatMap(({ section, text }) => (section === 'Decisions' ? [] : text))
  const decisions = items
    .filter(({ section }) => section === 'Decisions')
    .map((item): Target => {
      const { text } = item
      return {
        kind: 'inferred decision',
        id: itemId(name, item),
        text,
        tombstones: tombstonesOfItem(session, item),
        says: [text],
      }
    })
  return [sessionTarget(session, title, [title, ...rest]), ...decisions]
}

function eventTargets(events: readonly AuditEvent[]): Target[] {
  const target = (kind: Target['kind'], id: string, text: string, says = [text]): Target => ({
    kind,
    id,
    text,
    tombstones: [{ id, purged: false }],
    says,
  })
  // Lines that were removed from the index count too: their events still hold the text.
  const lines = new Map<string, Target>()
  for (const { id, data } of ofType(events, FACT_ADDED, Text)) {
    const first = lines.get(data.text)
    if (first) first.tombstones.push({ id, purged: false })
    else lines.set(data.text, target('memory line', id, data.text))
  }
  return [
    ...lines.values(),
    ...decisionsOf(events).map(({ id, data }) =>
      target('decision', id, withReason(data), [data.text, withReason(data)]),
    ),
    ...diaryOf(events).map(({ id, data }) => target('diary entry', id, data.text)),
  ]
}

/** What is hidden is found by its text only for a purge, because that means reading the history. */
function forgottenTargets(memory: Snapshot, byText: boolean): Target[] {
  const tombstones = readTombstones(memory)
  const hidden = tombstones.filter(({ purged }) => !purged)
  const said = byText && memory.tip && hidden.length > 0 ? wordingInHistory(memory.repo, memory.tip, hidden).said : null
  const targets = new Map<string, Target>()
  for (const tombstone of tombstones) {
    const says = [...(said?.get(tombstone.id) ?? [])]
    const key = says.length > 0 && !tombstone.source ? says.join('\n') : tombstone.id
    const { id } = tombstone
    const target = targets.get(key) ?? { kind: 'forgotten record', id, text: says[0] ?? '', tombstones: [], says }
    target.tombstones.push(tombstone)
    if (tombstone.session)
      target.tombstones.push(...hidden.filter((other) => other !== tombstone && other.session === tombstone.session))
    targets.set(key, target)
  }
  return [...targets.values()]
}

/** Everything in the memory that can be forgotten, or was. */
export function storedTargets(memory: Snapshot, forPurge: boolean): Target[] {
  let targets: Target[] = []
  // Malformed files elsewhere are beside the point here.
  warningsDuring(() => {
    targets = [
      ...readSessions(memory, SESSIONS).flatMap(sessionTargets),
      ...eventTargets(readEvents(memory, INDEX_LOG, DECISION_LOG, DAY_LOG)),
      ...forgottenTargets(memory, forPurge),
    ]
  })
  return targets
}

/** Fewer characters than this match too much by chance. */
const SHORTEST_PART = 4

const comparable = (text: string) => oneLine(text).toLowerCase().replace(/\.$/, '')

/** The best kind of match that there is: a whole id, else a whole text, else the start of an id or part of a text. */
export function matchTargets(targets: readonly Target[], typed: string): Target[] {
  const wanted = comparable(typed)
  const idsOf = ({ kind, tombstones }: Target) =>
    (kind === 'forgotten record' && tombstones[0]?.session ? tombstones.slice(0, 1) : tombstones).flatMap(
      ({ id, source }) => [id, source ?? id],
    )
  const tests: ((target: Target) => boolean)[] = [
    (target) => idsOf(target).includes(typed),
    ({ says }) => says.some((text) => comparable(text) === wanted),
    (target) =>
      wanted.length >= SHORTEST_PART &&
      (idsOf(target).some((id) => id.startsWith(typed)) ||
        target.says.some((text) => comparable(text).includes(wanted))),
  ]
  for (const test of wanted ? tests : []) {
    const found = targets.filter(test)
    if (found.length > 0) return found
  }
  return []
}
