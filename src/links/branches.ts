import { rmSync } from 'node:fs'
import { type Branch, isMain, isTrunk } from '../git/branches.ts'
import { filesBetween, listCommits, patchIds } from '../git/commits.ts'
import { readDiffs } from '../git/line-diff.ts'
import { forkPoint } from '../git/reach.ts'
import type { Repo } from '../git/repo.ts'
import { BRANCH_RECORDED, type BranchData, pathsHash, readBranchRecords } from '../memory/branch-records.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { linkTable, readLinkEvents } from '../memory/links.ts'
import { localPath } from '../memory/local.ts'
import { actorOf, derivedId, newEvent } from '../memory/mint.ts'
import { dayLog } from '../memory/paths.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { commitChange } from '../memory/write.ts'
import { groupBy } from '../util/collections.ts'
import { writeAtomically } from '../util/files.ts'
import { listCodeBranches } from './arrivals.ts'
import { linesByText } from './carry-lines.ts'
import { MAX_LINES_BYTES, uniteLines } from './lines.ts'

/** Fingerprints the branches that have linked commits, so that a forge's squash of one can be recognised later. */

type Tip = Pick<Branch, 'name' | 'tip'>

const MAX_COMMITS = 500
const MAX_BRANCHES = 30

/** Which branch it will be merged into is unknown: it may be any trunk, or the branch that it was started from. */
function basesOf(repo: Repo, { name, tip }: Tip, branches: readonly Branch[]): string[] {
  if (isMain(branches.find((branch) => branch.name === name) ?? { name, isDefault: false })) return []
  const others = branches.filter((branch) => branch.name !== name && branch.tip !== tip)
  const remote = others.filter(({ isRemote }) => isRemote)
  const trunks = (remote.some(isTrunk) ? remote : others).filter(isTrunk)
  const targets = [...trunks.map((trunk) => [trunk.tip]), remote.slice(0, MAX_BRANCHES).map((branch) => branch.tip)]
  return [...new Set(targets.flatMap((tips) => forkPoint(repo, tip, tips) ?? []))].filter((base) => base !== tip)
}

interface Span extends Tip, Pick<BranchData, 'base' | 'commits'> {
  id: string
}

function unrecorded(clone: Clone, memory: Snapshot, tips?: readonly Tip[]): Span[] {
  const { repo } = memory
  const links = linkTable(memory)
  if (links.size === 0) return []
  const recorded = new Set(readBranchRecords(memory).map(({ id }) => id))
  const branches = listCodeBranches(clone)
  const distinct = new Map(
    (tips ?? branches.slice(0, MAX_BRANCHES)).map((branch) => [branch.tip + branch.name, branch]),
  )
  return [...distinct.values()].flatMap(({ name, tip }) =>
    basesOf(repo, { name, tip }, branches).flatMap((base) => {
      const all = listCommits(repo, ['--reverse', `--max-count=${MAX_COMMITS}`, tip, `^${base}`])
      const commits = all.filter((commit) => links.find(commit).length > 0)
      const id = derivedId(BRANCH_RECORDED, base, tip, ...commits)
      return commits.length > 0 && !recorded.has(id) ? { id, name, tip, base, commits } : []
    }),
  )
}

/** Who wrote the branch's whole change, for a clone that will see its squash and never its commits. */
function linesOfWhole(memory: Snapshot, { base, tip, commits }: Omit<Span, 'id' | 'name'>): BranchData['lines'] {
  const own = commits.flatMap(linkTable(memory).find)
  const links = readLinkEvents(memory, own).filter(({ data }) => data.lines?.length)
  if (links.length === 0) return undefined
  const whole = readDiffs(memory.repo, [tip], base).get(tip) ?? []
  const diffs = readDiffs(memory.repo, commits)
  const lines = [...groupBy(links, ({ session }) => session)].map(([id, sessionLinks]) => {
    const parts = sessionLinks.map(({ commit, data }) => linesByText(data.lines ?? [], diffs.get(commit) ?? [], whole))
    return { id, files: parts.reduce((all, part) => uniteLines(all, part) ?? []) }
  })
  return Buffer.byteLength(JSON.stringify(lines)) < MAX_LINES_BYTES ? lines : undefined
}

// The pre-push hook starts Node for a tip that has this file.
const markerOf = (repo: Repo, tip: string) => localPath(repo, 'tips', tip)

export function markIfUnrecorded(clone: Clone, memory: Snapshot, branch: Tip): void {
  if (unrecorded(clone, memory, [branch]).length > 0) writeAtomically(markerOf(memory.repo, branch.tip), '')
}

/** Records these tips, or else the branches that were committed to last. */
export async function recordBranches(clone: Clone, tips?: readonly Tip[]): Promise<void> {
  const { repo, redact } = clone
  const memory = await readMemory(clone)
  const spans = unrecorded(clone, memory, tips)
  const events = spans.flatMap(({ id, name, tip, base, commits }) => {
    const patch = patchIds(repo, [tip], base).get(tip)
    if (!patch) return []
    const lines = linesOfWhole(memory, { base, tip, commits })
    const data: BranchData = { base, patch, paths: pathsHash(filesBetween(repo, base, tip)), commits, lines }
    return newEvent({ ...actorOf(clone), commit: tip, branch: redact(name) }, BRANCH_RECORDED, data, id)
  })
  if (events.length > 0) {
    await commitChange(clone, (draft) => {
      for (const event of events) draft.append(dayLog(event.time), event)
      const names = [...new Set(events.map(({ branch }) => branch))].join(', ')
      return { subject: `memory: fingerprint ${names}, to know it after a squash-merge` }
    })
  }
  for (const { tip } of [...spans, ...(tips ?? [])]) rmSync(markerOf(repo, tip), { force: true })
}
