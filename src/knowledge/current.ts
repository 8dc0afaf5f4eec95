import type { Clone } from '../memory/clone.ts'
import type { Session } from '../memory/session-file.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { queuedEvents } from '../queue/waiting.ts'
import { type Amendments, amendmentsOf } from './amended.ts'
import { evidenceAt } from './history.ts'
import { isDecision, isDecisionOrDeadEnd, itemsOfSession, type StoredItem } from './items.ts'
import { mergeRepeats } from './repeats/merge.ts'
import { leaderOf, type Repeat, Repeats, withIdsOf } from './repeats/repeats.ts'
import { againstCode } from './standing/against-code.ts'
import { CodeCheck } from './standing/check.ts'
import { type Standing, stillHolds } from './standing/standing.ts'
import type { CodeEvidence, Verdict } from './standing/subject.ts'
import { conflictsOf, contendersOf, supersessionOf } from './standing/supersession.ts'

/** The one place that says what an item says now and how it stands. Whatever shows an item asks here. */

export interface Judging {
  /** For hooks. The work is bounded at any size, and what the worker has yet to work out may be left unsaid. */
  quick?: boolean
  /** The links, if the caller has already read them. */
  evidence?: CodeEvidence
}

type VerdictOf = (item: StoredItem) => Verdict

/** A dead end, an instruction or a memory line is as true after its branch is gone. */
const goesWithCode = (item: StoredItem) =>
  isDecision(item) || item.section === 'Next steps' || item.section === 'Progress'

/** The item in its corrected words, as it stands by what people said of it and by the verdicts. Pure. */
export function withStandingOf<Each extends StoredItem>(
  item: Each,
  amendments: Amendments,
  verdictOf: VerdictOf,
): Each & Standing {
  const amended = amendments.apply(item)
  if (amended.retired) return { ...amended, state: 'retired', by: amended.retired.id }
  const { by, supersededOn } = supersessionOf(item, amendments, verdictOf)
  if (by) return { ...amended, state: 'superseded', by }
  const inGit = verdictOf(item).state
  const isBesideThePoint = amended.confirmed?.overrules === inGit || (inGit === 'files-gone' && !isDecision(item))
  const state = isBesideThePoint ? 'current' : inGit
  if (!stillHolds({ state })) return { ...amended, state }
  const conflictsWith = conflictsOf(item, amendments, verdictOf)
  return { ...amended, state, supersededOn, conflictsWith: conflictsWith.length > 0 ? conflictsWith : undefined }
}

function placeAmong(repeats: readonly Repeat[], item: StoredItem): Pick<Standing, 'repeatOf' | 'repeats'> {
  const leader = leaderOf(repeats)
  if (!leader) return {}
  const isLeader = leader.id === item.id || leader.aliases?.includes(item.id)
  return isLeader ? { repeats: repeats.flatMap(({ id }) => (id === leader.id ? [] : id)) } : { repeatOf: leader.id }
}

interface Reading extends Judging {
  clone: Clone
  memory: Snapshot
  amendments: Amendments
  repeats: Repeats
}

function openReading(clone: Clone, memory: Snapshot, judging: Judging): Reading {
  const amendments = amendmentsOf(clone, memory)
  return { ...judging, clone, memory, amendments, repeats: new Repeats(memory, amendments) }
}

async function judged<Each extends StoredItem>(reading: Reading, given: readonly Each[]): Promise<(Each & Standing)[]> {
  const { clone, memory, amendments, repeats, quick = false } = reading
  const items = given.map((item) => withIdsOf(item, repeats.of(item), amendments))
  const inQuestion = [...items, ...items.flatMap((item) => contendersOf(item, amendments))].filter(goesWithCode)
  const evidence = reading.evidence ?? evidenceAt(memory, { mayLag: quick })
  const check = new CodeCheck(clone)
  const verdicts = await check.verdicts(inQuestion, evidence)
  const byId = new Map(inQuestion.map(({ id }, at) => [id, verdicts[at]]))
  const verdictOf: VerdictOf = ({ id }) => byId.get(id) ?? { state: 'current' }
  const standing = items.map((item) => ({
    ...withStandingOf(item, amendments, verdictOf),
    ...placeAmong(repeats.of(item), item),
  }))
  return againstCode(standing, { check, memory, links: evidence.links, verdictOf, quick })
}

/** The items in the same order, each in its corrected words and with its standing. */
export async function asTheyStand<Each extends StoredItem>(
  clone: Clone,
  memory: Snapshot,
  items: readonly Each[],
  judging: Judging = {},
): Promise<(Each & Standing)[]> {
  return items.length > 0 ? judged(openReading(clone, memory, judging), items) : []
}

/** The fields that an inferred item has and a recorded decision may lack. */
const UNSET = {
  aliases: undefined,
  startedAt: undefined,
  tentative: undefined,
  agent: undefined,
  session: undefined,
  branch: undefined,
}

/** The same, with one entry for each point. A recorded decision takes the place of the same point inferred. */
export async function withoutRepeats<Each extends StoredItem>(
  clone: Clone,
  memory: Snapshot,
  items: readonly Each[],
  judging: Judging = {},
): Promise<(Each & Standing)[]> {
  if (items.length === 0) return []
  const reading = openReading(clone, memory, judging)
  const given = new Set(items.map(({ id }) => id))
  const withRecorded = items.flatMap((item) => {
    const recorded = item.inferred ? leaderOf(reading.repeats.of(item))?.recorded : undefined
    return recorded && !given.has(recorded.id) ? [item, { ...item, ...UNSET, ...recorded }] : [item]
  })
  // A hook has already dropped the findings that repeat each other.
  const hasFindings = !judging.quick && !items.every(isDecisionOrDeadEnd)
  const isUnlisted = reading.repeats.lags || hasFindings || queuedEvents(clone.repo).length > 0
  return mergeRepeats(await judged(reading, withRecorded), isUnlisted)
}

/** The next steps of these sessions that nobody has done or retired. */
export async function standingSteps(clone: Clone, memory: Snapshot, sessions: readonly Session[], judging?: Judging) {
  const steps = sessions.flatMap(itemsOfSession).filter(({ section }) => section === 'Next steps')
  return (await asTheyStand(clone, memory, steps, judging)).filter(stillHolds)
}
