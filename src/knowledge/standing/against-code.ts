import type { Snapshot } from '../../memory/snapshot.ts'
import { isDecision, type StoredItem } from '../items.ts'
import type { CodeCheck } from './check.ts'
import { type Standing, stillHolds } from './standing.ts'
import { filesOf, type LinkIndex, type Verdict } from './subject.ts'

/** The last step of judging: what the code and later work say of the items that otherwise hold. */

type Judged = StoredItem & Standing

interface Context {
  check: CodeCheck
  memory: Snapshot
  links: LinkIndex
  verdictOf(item: StoredItem): Verdict
  quick: boolean
}

const SEARCH_MS = { quick: 300, full: 5000 }

async function lostCodeOf(items: readonly Judged[], { check, links, verdictOf, quick }: Context) {
  const isCheckedOut = (item: Judged) => item.state === 'current' || item.state === 'merged' || verdictOf(item).isHere
  const decisions = items.filter((item) => isDecision(item) && stillHolds(item) && isCheckedOut(item))
  const citing = decisions.map((item) => ({
    text: item.text,
    files: filesOf(item, links),
    // Whoever confirmed or corrected it spoke of the code as it was then.
    baseline: item.confirmed?.commit ?? item.corrected?.commit ?? verdictOf(item).landed ?? item.commit,
    startedAt: item.startedAt ?? item.time,
  }))
  const lost = await check.lostCode(citing, quick ? SEARCH_MS.quick : SEARCH_MS.full)
  return new Map(decisions.map((item, at) => [item, lost[at] ?? []]))
}

async function doersOf(items: readonly Judged[], { check, memory, verdictOf, quick }: Context) {
  const open = items.filter(
    (item) => item.section === 'Next steps' && stillHolds(item) && item.confirmed?.overrules !== 'done',
  )
  const steps = open.map((item) => {
    const { text, session, branch, email, files, corrected } = item
    return { text, time: corrected?.time ?? item.time, session, branch, email, files, verdict: verdictOf(item) }
  })
  const doers = await check.doers(memory, steps, quick)
  return new Map(open.map((item, at) => [item, doers[at]]))
}

export async function againstCode<Each extends Judged>(items: readonly Each[], context: Context): Promise<Each[]> {
  const [lost, doers] = [await lostCodeOf(items, context), await doersOf(items, context)]
  return items.map((item) => {
    const [gone = [], by] = [lost.get(item), doers.get(item)]
    if (by) return { ...item, state: 'done', by }
    return gone.length > 0 ? { ...item, gone, state: item.state === 'on-branch' ? item.state : 'files-gone' } : item
  })
}
