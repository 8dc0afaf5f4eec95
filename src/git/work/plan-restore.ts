import { lstatSync, readdirSync, type Stats } from 'node:fs'
import { codeOf } from '../../util/errors.ts'
import type { TreeEntry } from '../read-objects.ts'
import { GITLINK_MODE, isSameEntry, LINK_MODE } from '../read-objects.ts'
import type { Repo } from '../repo.ts'
import { onDisk, type Scratch, shownPath, withScratch } from './scratch.ts'
import type { Work } from './snapshot.ts'

/** What it takes to bring the index and the files from HEAD to some work, leaving every other path as it is. */
export interface RestorePlan {
  /** The tree that has the files to write. */
  tree: string
  write: string[]
  remove: string[]
  /** Each needs a folder, even an empty one, or git takes it for deleted. */
  submodules: string[]
  stage: [string, TreeEntry | undefined][]
  /** Local work that is in the way. With any, the plan must not be applied. */
  conflicts: string[]
}

interface Touched {
  path: string
  head?: TreeEntry
  staged?: TreeEntry
  file?: TreeEntry
}

export const parentsOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map((slash) => path.slice(0, slash.index))

export function statOf(repo: Repo, path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(repo.root, path), { throwIfNoEntry: false })
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined
    throw error
  }
}

/** The file or link that stands where one of the path's folders should be. */
export const blockerOf = (repo: Repo, path: string): string | undefined =>
  parentsOf(path).find((parent) => statOf(repo, parent)?.isDirectory() === false)

/** The path itself, or if it is a folder all that it holds. */
export function filesAt(repo: Repo, path: string): string[] {
  const stat = statOf(repo, path)
  if (!stat?.isDirectory()) return stat ? [path] : []
  return readdirSync(onDisk(repo.root, path), 'latin1').flatMap((name) => filesAt(repo, `${path}/${name}`))
}

function touchedPaths(scratch: Scratch, head: string | undefined, work: Work): Touched[] {
  const from = head ?? scratch.emptyTree()
  const touched = new Map<string, Touched>()
  for (const [side, tree] of [
    ['staged', work.staged],
    ['file', work.files],
  ] as const) {
    for (const { path, before, after } of scratch.changes(from, tree)) {
      touched.set(path, { path, head: before, staged: before, file: before, ...touched.get(path), [side]: after })
    }
  }
  return [...touched.values()]
}

/** What git would store for each of these paths that is a file or a link, whether or not it is ignored. */
function hashFiles(repo: Repo, touched: readonly Touched[]): Map<string, TreeEntry> {
  const present = touched.filter(({ path }) => !blockerOf(repo, path) && statOf(repo, path)?.isDirectory() === false)
  return withScratch(repo, {}, (scratch) => {
    // Line endings are converted, or not, according to what the index has.
    scratch.setEntries(present.flatMap(({ path, head }) => (head ? [[path, head] as const] : [])))
    scratch.run(
      ['update-index', '--add', '--replace', '--info-only', '-z', '--stdin'],
      present.map(({ path }) => path),
    )
    return scratch.entries()
  })
}

const asFile = (entry: TreeEntry | undefined) => (entry?.mode === GITLINK_MODE ? undefined : entry)

/** A path may be as HEAD has it or as the work has it, so a restore that was cut short can be planned again. */
export function planRestore(repo: Repo, head: string | undefined, work: Work, trustsModes: boolean): RestorePlan {
  const { touched, index } = withScratch(repo, {}, (scratch) => {
    scratch.run(['read-tree', work.staged]) // it refuses a tree with a path such as .git/config
    scratch.run(['read-tree', work.files])
    scratch.run(['read-tree', '--empty'])
    scratch.copyUsersIndex()
    return { touched: touchedPaths(scratch, head, work), index: scratch.entries() }
  })
  const disk = hashFiles(repo, touched)
  const isSameFile = (a: TreeEntry | undefined, b: TreeEntry | undefined) =>
    isSameEntry(a, b) || (!trustsModes && a?.oid === b?.oid && a?.mode !== LINK_MODE)

  const plan: RestorePlan = { tree: work.files, write: [], remove: [], submodules: [], stage: [], conflicts: [] }
  for (const { path, head, staged, file } of touched) {
    const [indexed, found] = [index.get(path), disk.get(path)]
    const isIndexClean = !indexed?.unmerged && [head, staged, file].some((entry) => isSameEntry(indexed, entry))
    const isDone = isSameFile(found, asFile(file))
    const isFileClean = isDone || isSameFile(found, asFile(head)) || (!found && indexed?.sparse)
    if (!isIndexClean || !isFileClean) plan.conflicts.push(path)
    if (!isSameEntry(indexed, staged) || indexed?.sparse) plan.stage.push([path, staged])
    if (!isDone) (asFile(file) ? plan.write : plan.remove).push(path)
    if (file?.mode === GITLINK_MODE) plan.submodules.push(path)
  }

  const removed = new Set(plan.remove)
  for (const path of plan.write.filter((each) => !disk.has(each))) {
    const blocker = blockerOf(repo, path)
    plan.conflicts.push(...(blocker ? [blocker] : filesAt(repo, path)).filter((each) => !removed.has(each)))
  }
  // In the index too, a file and a folder cannot share a name.
  const known = new Set(touched.map(({ path }) => path))
  const added = new Set(plan.stage.flatMap(([path, entry]) => (entry ? path : [])))
  const folders = new Set([...added].flatMap(parentsOf))
  for (const path of index.keys()) {
    if (!known.has(path) && (folders.has(path) || parentsOf(path).some((parent) => added.has(parent))))
      plan.conflicts.push(path)
  }
  return { ...plan, conflicts: [...new Set(plan.conflicts)].map(shownPath) }
}
