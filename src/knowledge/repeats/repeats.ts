import { type Decision, recordedDecisions } from '../../memory/decisions.ts'
import { parseLog } from '../../memory/event.ts'
import { DECISION_LOG, isLogPath, isSessionPath, SESSIONS } from '../../memory/paths.ts'
import { type Projection, projectionBytes, readProjection } from '../../memory/projection.ts'
import { parseSession } from '../../memory/session-file.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { readTable, type Table, tableBuiltAt } from '../../memory/table.ts'
import { compareText } from '../../util/text.ts'
import { MINUTE_MS } from '../../util/time.ts'
import type { Amendments } from '../amended.ts'
import { idsOf, isDecisionOrDeadEnd, itemsOfSession, type StoredItem, sectionOf } from '../items.ts'
import { groupRepeats, type Pointed } from './group.ts'
import { pointOf } from './point.ts'

/** The decisions and dead ends that the memory holds more than once. */

export interface Repeat extends Pick<StoredItem, 'id' | 'aliases' | 'startedAt' | 'time'> {
  /** A recorded one is kept whole, since it is shown in place of the others. */
  recorded?: Decision
}

function itemsInFile(path: string, text: string): StoredItem[] {
  if (isLogPath(path)) return recordedDecisions(parseLog(path, text))
  const session = isSessionPath(path) ? parseSession(path, text) : undefined
  const items = session?.items.filter(({ section }) => section === 'Decisions' || section === 'Dead ends') ?? []
  return session ? itemsOfSession({ ...session, items }) : []
}

const POINTS: Projection<Repeat & Pointed> = {
  name: 'points-1',
  folders: [SESSIONS, DECISION_LOG],
  rowsOf: (path, text) =>
    itemsInFile(path, text).map((item) => {
      const { id, aliases, inferred, session, email, startedAt, time } = item
      const section = sectionOf(item)
      const recorded = inferred ? undefined : item
      return { id, aliases, inferred, section, session, email, startedAt, time, recorded, point: pointOf(item) }
    }),
}

const oldestFirst = (a: Repeat, b: Repeat) => compareText(a.time, b.time) || compareText(a.id, b.id)

const groupsOf = (memory: Snapshot): Repeat[][] =>
  groupRepeats(readProjection(memory, POINTS).sort(oldestFirst)).map((group) =>
    group
      .sort(oldestFirst)
      .map(({ id, aliases, startedAt, time, recorded }) => ({ id, aliases, startedAt, time, recorded })),
  )

const TABLE = { name: 'repeat-table-1', rowsOf: groupsOf, keysOf: (group: Repeat[]) => group.flatMap(idsOf) }
/** Grouping takes about a fifth of a second for each megabyte of points, which is too much for every turn. */
const REST_MS_PER_BYTE = MINUTE_MS / 1_000_000

/** In a long history it lags. Only the worker asks for `fresh`, and even that gets it after a rest. */
export function repeatTable(memory: Snapshot, { fresh = false } = {}): Table<Repeat[]> {
  const isRested = () =>
    Math.abs(Date.now() - tableBuiltAt(memory, TABLE.name)) >
    (projectionBytes(memory.repo, POINTS.name) ?? 0) * REST_MS_PER_BYTE
  return readTable(memory, TABLE, fresh && isRested() ? undefined : POINTS.name)
}

/** A decision that is made again after it was retired or superseded is a new one, so a group is cut at those times. */
function erasOf(group: readonly Repeat[], amendments: Amendments): Repeat[][] {
  const all = { id: '', aliases: group.flatMap(idsOf).filter((id) => amendments.concerns(id)) }
  const endings = [...amendments.retirementsOf(all), ...amendments.supersedersOf(all)].map(({ time }) => time)
  const eras: Repeat[][] = []
  for (const repeat of group) {
    const era = endings.filter((time) => time <= (repeat.startedAt ?? repeat.time)).length
    eras[era] ??= []
    eras[era].push(repeat)
  }
  return eras.filter((era) => era.length > 1)
}

export class Repeats {
  private table?: Table<Repeat[]>
  private forgotten?: Set<string>
  private readonly known = new Map<string, Repeat[]>()

  constructor(
    private readonly memory: Snapshot,
    private readonly amendments: Amendments,
  ) {}

  /** Whether the newest items may be missing from what `of` gave. */
  get lags(): boolean {
    return this.table?.lags ?? false
  }

  /** All that make the item's point, itself among them and oldest first, or none if it stands alone. */
  of(item: StoredItem): Repeat[] {
    const known = isDecisionOrDeadEnd(item) ? this.known.get(item.id) : []
    if (known) return known
    this.table ??= repeatTable(this.memory)
    const [group] = this.table.find(item.id)
    if (!group) return []
    // Only a recorded one is ever shown from the table.
    if (this.table.lags && group.some(({ recorded }) => recorded)) this.forgotten ??= this.memory.forgotten()
    const kept = group.filter(({ id }) => !this.forgotten?.has(id))
    for (const era of erasOf(kept, this.amendments)) for (const id of era.flatMap(idsOf)) this.known.set(id, era)
    return this.known.get(item.id) ?? []
  }
}

/** The one that stands for the rest: the last that was recorded, or else the last of all. */
export const leaderOf = (repeats: readonly Repeat[]): Repeat | undefined =>
  repeats.findLast(({ recorded }) => recorded) ?? repeats.at(-1)

/** By group, since each member of a large one would otherwise go through all the others. */
const amendedIds = new WeakMap<Amendments, WeakMap<readonly Repeat[], string[]>>()

function amendedAmong(repeats: readonly Repeat[], amendments: Amendments): string[] {
  const known = amendedIds.get(amendments) ?? new WeakMap()
  const ids = known.get(repeats) ?? repeats.flatMap(idsOf).filter((id) => amendments.concerns(id))
  amendedIds.set(amendments, known.set(repeats, ids))
  return ids
}

/** The item, known also by its repeats' ids, so that what is said of one of them holds for all. */
export function withIdsOf<Each extends StoredItem>(
  item: Each,
  repeats: readonly Repeat[],
  amendments: Amendments,
): Each {
  const amended = amendedAmong(repeats, amendments)
  return amended.length > 0 ? { ...item, aliases: [...new Set([...(item.aliases ?? []), ...amended])] } : item
}
