import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '../../util/errors.ts'
import { findRepo, type Repo } from '../repo.ts'
import { fieldsOf, git, tryGit } from '../run.ts'
import { type Scratch, shownPath } from './scratch.ts'

/** Uncommitted work, as two trees on top of a commit. */
export interface Work {
  /** Missing before the first commit. */
  base?: string
  staged: string
  /** The files on the disk, untracked ones included and ignored ones not. */
  files: string
}

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
}

/** The state of a half-done merge or rebase is in no tree. */
export function assertNoOperation(repo: Repo): void {
  const operation = Object.entries(OPERATIONS).find(([file]) => existsSync(join(repo.gitDir, file)))?.[1]
  if (!operation) return
  throw new UserError(`A ${operation} is in progress here.`, {
    hint: `Finish it, or run \`git ${operation} --abort\`, and try again.`,
  })
}

/** Reads the work through a copy of the index. `nested` are the repositories inside this one, which stay out. */
export function readWork(scratch: Scratch, base: string | undefined): Work & { nested: string[] } {
  scratch.copyUsersIndex()
  if (scratch.run(['ls-files', '--unmerged'])) {
    throw new UserError('Some files have unresolved conflicts.', { hint: 'Resolve them and `git add` them first.' })
  }
  const staged = scratch.run(['write-tree'])
  // Without --sparse, which an older git lacks, an edit outside a sparse checkout's folders is passed over.
  const isSparse = existsSync(join(scratch.repo.gitDir, 'info', 'sparse-checkout'))
  scratch.run(['add', '--update', ...(isSparse ? ['--sparse'] : [])])
  const untracked = fieldsOf(scratch.run(['ls-files', '--others', '--exclude-standard', '-z']))
  const isNested = (path: string) => path.endsWith('/')
  scratch.run(
    ['update-index', '--add', '--replace', '-z', '--stdin'],
    untracked.filter((path) => !isNested(path)),
  )
  return { base, staged, files: scratch.run(['write-tree']), nested: untracked.filter(isNested).map(shownPath) }
}

/** Submodules with uncommitted work of their own. */
export function dirtySubmodules(repo: Repo): string[] {
  if (!existsSync(join(repo.root, '.gitmodules'))) return []
  const status = tryGit(repo, ['status', '--porcelain=v2', '-z', '--no-renames', '--ignore-submodules=none']) ?? ''
  return fieldsOf(status).flatMap((line) => /^1 .. S.(?:M.|.U) (?:\S+ ){5}(.*)$/s.exec(line)?.[1] ?? [])
}

/** Submodules that are at a commit which none of their remotes is known to have. */
export function unpushedSubmodules(repo: Repo): string[] {
  if (!existsSync(join(repo.root, '.gitmodules'))) return []
  const paths = fieldsOf(git(repo, ['ls-files', '--stage', '-z'])).flatMap(
    (entry) => /^160000 \S+ \d\t(.*)$/s.exec(entry)?.[1] ?? [],
  )
  return paths.filter((path) => {
    const own = existsSync(join(repo.root, path, '.git')) ? findRepo(join(repo.root, path)) : undefined
    return own && tryGit(own, ['rev-list', '--max-count=1', 'HEAD', '--not', '--remotes', '--'])
  })
}

/** When each file was last committed to, among the commits since `since` that the revisions give. In milliseconds. */
export function commitTimesOfFiles(repo: Repo, revisions: readonly string[], since = 0): Map<string, number> {
  const options = ['--no-show-signature', '--no-notes', '--no-renames', '--name-only', '-z', '--format=%x01%ct']
  const age = `--max-age=${Math.floor(since / 1000)}`
  const times = new Map<string, number>()
  for (const commit of (tryGit(repo, ['log', ...options, age, ...revisions, '--']) ?? '').split('\x01').reverse()) {
    const [seconds, ...files] = fieldsOf(commit)
    for (const file of files) times.set(file.replace(/^\n/, ''), Number(seconds) * 1000)
  }
  return times
}

/** The work in a snapshot: a commit of the files, whose parent is a commit of the index, whose parent is the base. */
export function workIn(repo: Repo, snapshot: string): Work {
  const [files = '', staged = ''] = git(repo, ['rev-parse', `${snapshot}^{tree}`, `${snapshot}^^{tree}`]).split('\n')
  return { base: tryGit(repo, ['rev-parse', '-q', '--verify', `${snapshot}~2`]), staged, files }
}

/** The tree of `commit` with the changes that `other` made since they parted, or undefined on a conflict. */
export const mergedTree = (repo: Repo, commit: string, other: string): string | undefined =>
  tryGit(repo, ['merge-tree', '--write-tree', '--no-messages', commit, other])

export interface CommitMessage {
  id: string
  parents: string[]
  author: string
  /** In milliseconds. */
  committedAt: number
  message: string
}

/** The commits that `git rev-list` gives for these revisions, oldest first. */
export function readMessages(repo: Repo, revisions: readonly string[]): CommitMessage[] {
  const output = git(repo, ['rev-list', '--reverse', '--format=%x00%H%n%P%n%an%n%ct%n%B%x00', ...revisions, '--'])
  return output
    .split('\0')
    .filter((_, at) => at % 2 === 1)
    .map((record) => {
      const [id = '', parents = '', author = '', seconds, ...lines] = record.split('\n')
      const message = lines.join('\n').trim()
      return { id, parents: parents.split(' ').filter(Boolean), author, committedAt: Number(seconds) * 1000, message }
    })
}
