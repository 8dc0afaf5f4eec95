import { crc32 } from 'node:zlib'
import type { Clone } from '../memory/clone.ts'
import { newestFirst } from '../memory/decisions.ts'
import { forgottenIds } from '../memory/forgotten.ts'
import type { LinkEvent } from '../memory/links.ts'
import type { NoteMarks, Stamps } from '../memory/notes/marks.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { amendmentsOf } from './amended.ts'
import { withStandingOf } from './current.ts'
import { decisionsOfLink, evidenceAt } from './history.ts'
import { idsOf, type StoredItem } from './items.ts'
import { mergeRepeats } from './repeats/merge.ts'
import { leaderOf, Repeats, repeatTable, withIdsOf } from './repeats/repeats.ts'
import { CodeCheck } from './standing/check.ts'
import { describeStanding, labelled, stillHolds } from './standing/standing.ts'
import type { Verdict } from './standing/subject.ts'

/** Older superseding decisions are taken to be in force, since judging them all would slow every commit's note. */
const SUPERSEDERS_JUDGED = 100

/**
 * A note tells what people have said of a decision since. All worktrees share the notes, so the checked-out branch
 * plays no part, and what became of the commit itself is for the log around the note to show.
 */
export async function noteMarksOf(clone: Clone, memory: Snapshot): Promise<NoteMarks> {
  const amendments = amendmentsOf(clone, memory)
  const allRepeats = new Repeats(memory, amendments)
  const superseders = new Map(amendments.superseders.map((each) => [each.id, each]))
  const newest = [...superseders.values()].sort(newestFirst).slice(0, SUPERSEDERS_JUDGED)
  const judged =
    newest.length > 0 ? await new CodeCheck(clone).verdicts(newest, evidenceAt(memory, { mayLag: false })) : []
  const verdicts = new Map(
    newest.map(({ id }, at): [string, Verdict] => [id, { state: judged[at]?.state ?? 'current' }]),
  )

  function asItStands(copy: StoredItem) {
    const repeats = allRepeats.of(copy)
    const leader = leaderOf(repeats)
    const stored = superseders.get(copy.id) ?? ((copy.inferred && leader?.recorded) || copy)
    const item = withIdsOf(stored, repeats, amendments)
    // With no verdict of its own, it counts as superseded by a decision of its own branch.
    const now = withStandingOf(
      item,
      amendments,
      ({ id }) => verdicts.get(id) ?? { state: id === item.id ? 'on-branch' : 'current' },
    )
    const state = now.state === 'superseded' || now.state === 'retired' ? now.state : ('current' as const)
    return { ...now, state, repeatOf: leader?.id === item.id ? undefined : leader?.id }
  }

  function revise(links: readonly LinkEvent[]): LinkEvent[] {
    const decisions = mergeRepeats(links.flatMap(decisionsOfLink).map(asItStands), allRepeats.lags)
      .sort((a, b) => Number(stillHolds(b)) - Number(stillHolds(a)))
      .map((each) => ({
        id: each.id,
        text: labelled(describeStanding(each), each.text),
        why: each.why,
        inferred: each.inferred,
      }))
    return links.map((link, at) => ({ ...link, data: { ...link.data, decisions: at === 0 ? decisions : [] } }))
  }

  const table = repeatTable(memory)
  function stamps(): Stamps {
    const isMarked = (id: string) => amendments.concerns(id) || superseders.has(id)
    const marked = [
      ...amendments.all.flatMap(({ data }) => [data.target, ...data.aliases]),
      ...amendments.superseders.flatMap(({ id, supersedes = id }) => [id, supersedes]),
      ...[...table].flatMap((group) =>
        group.some((each) => each.recorded || idsOf(each).some(isMarked)) ? group.map(({ id }) => id) : [],
      ),
    ]
    const blank = { text: '', inferred: true, time: '', author: '', email: '', files: [] }
    return Object.fromEntries(
      [...new Set(marked)].map((id) => [id, crc32(JSON.stringify(asItStands({ ...blank, id })))]),
    )
  }
  return {
    revise,
    stamps,
    basis: crc32(
      JSON.stringify([table.tip, [...forgottenIds(memory)], amendments.all, amendments.superseders, [...verdicts]]),
    ),
    superseded: new Set(amendments.superseders.flatMap(({ supersedes }) => supersedes ?? [])),
  }
}
