import { cpSync, linkSync, mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, UserError } from '../../util/errors.ts'
import { makeFolder, readText, renameOver } from '../../util/files.ts'
import { workTreeStatePath } from '../local-state.ts'
import type { Repo } from '../repo.ts'
import { blockerOf, filesAt, parentsOf, type RestorePlan, statOf } from './plan-restore.ts'
import { onDisk, Scratch, shownPath } from './scratch.ts'

const LOCK_MARK = 'Held by baton pickup. If that was interrupted, run it again.\n'

const stagingOf = (repo: Repo) => workTreeStatePath(repo, 'restoring')

/** Creates the lock as a hard link, so that it never exists without the text that marks it as Baton's. */
function createLock(repo: Repo, lock: string): void {
  const mark = join(stagingOf(repo), 'mark')
  writeFileSync(mark, LOCK_MARK)
  try {
    linkSync(mark, lock)
  } catch (error) {
    if (codeOf(error) === 'EEXIST') {
      throw new UserError(`Another git command is at work here: ${lock} exists.`, {
        hint: 'Try again when it has finished. If none is running, delete that file.',
      })
    }
    writeFileSync(lock, LOCK_MARK, { flag: 'wx' }) // a file system with no links
  }
}

/** Keeps other git commands off the index. The caller must be the only pickup here: it takes over a killed one's lock. */
export async function withIndexLock<T>(repo: Repo, task: () => Promise<T>): Promise<T> {
  const lock = join(repo.gitDir, 'index.lock')
  const clear = () => {
    if (readText(lock) === LOCK_MARK) rmSync(lock)
    rmSync(stagingOf(repo), { recursive: true, force: true })
  }
  clear()
  try {
    makeFolder(stagingOf(repo))
    createLock(repo, lock)
    return await task()
  } finally {
    clear()
  }
}

function removeFile(repo: Repo, path: string): void {
  rmSync(onDisk(repo.root, path), { force: true })
  try {
    for (const parent of parentsOf(path).reverse()) rmdirSync(onDisk(repo.root, parent))
  } catch {} // the folder is not empty
}

function moveFile(repo: Repo, from: string, path: string): void {
  const target = onDisk(repo.root, path)
  // The plan found nothing in the way, but a file written since may be a link on this path, or
  // have its name in another case.
  const isFolder = statOf(repo, path)?.isDirectory()
  if (blockerOf(repo, path) || (isFolder && filesAt(repo, path).length > 0))
    throw new UserError(`Something is in the way of ${shownPath(path)}.`)
  if (isFolder) rmSync(target, { recursive: true })
  mkdirSync(onDisk(repo.root, parentsOf(path).at(-1) ?? ''), { recursive: true })
  try {
    renameOver(onDisk(from, path), target)
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error
    // A linked worktree may be on another disk than its git folder.
    const nearby = join(repo.root, '.baton-restoring')
    rmSync(nearby, { force: true })
    cpSync(join(from, shownPath(path)), nearby, { verbatimSymlinks: true })
    renameOver(nearby, target)
  }
}

/** Inside `withIndexLock`. All is written aside first and then renamed, so that no kill leaves half a file. */
export function applyRestore(repo: Repo, { tree, write, remove, submodules, stage }: RestorePlan): void {
  const files = join(stagingOf(repo), 'files')
  const source = new Scratch(repo, join(stagingOf(repo), 'source'))
  source.run(['read-tree', tree])
  source.run(['checkout-index', `--prefix=${files}/`, '-z', '--stdin'], write)
  const index = new Scratch(repo, join(stagingOf(repo), 'index'))
  index.copyUsersIndex()
  index.setEntries(stage)

  for (const path of remove) removeFile(repo, path)
  for (const path of write) moveFile(repo, files, path)
  for (const path of submodules) {
    if (!blockerOf(repo, path) && !statOf(repo, path)) mkdirSync(onDisk(repo.root, path), { recursive: true })
  }
  if (stage.length === 0) return
  index.run(['update-index', '-q', '--unmerged', '--refresh'])
  renameOver(index.indexFile, join(repo.gitDir, 'index'))
}
