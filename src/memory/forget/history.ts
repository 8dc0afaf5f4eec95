import { isCutShort, treeOf } from '../../git/history.ts'
import type { NewObjects } from '../../git/new-objects.ts'
import { inBatches } from '../../git/read-objects.ts'
import type { Repo } from '../../git/repo.ts'
import { type PastCommit, readHistory, writeBlobs, writeHistory } from '../../git/rewrite.ts'
import { signsCommits } from '../../git/settings.ts'
import { UserError } from '../../util/errors.ts'
import { LIMITS } from '../../util/limits.ts'
import { reportProgress } from '../../util/progress.ts'
import type { Clone } from '../clone.ts'
import { upkeepCommit } from '../merge/commit.ts'
import { isLogPath } from '../paths.ts'
import { Snapshot } from '../snapshot.ts'
import { Eraser, logsLast } from './eraser.ts'
import { eraseMessage } from './messages.ts'
import { isRepeatId } from './part-ids.ts'
import { readTombstones, type Tombstone } from './tombstone.ts'
import { decodePath, type FileVersion, versionsIn } from './versions.ts'
import { Wording } from './wording.ts'

const keyOf = ({ path, oid }: FileVersion) => `${oid} ${path}`

function wordingIn(repo: Repo, versions: readonly FileVersion[], purged: readonly Tombstone[]): Wording {
  const wording = new Wording(purged)
  const holders = versions.filter(({ path }) => wording.wants(path))
  for (const batch of inBatches(repo, holders, LIMITS.recordBytes)) {
    for (const [{ path }, bytes] of batch) wording.gather(path, bytes)
    if (!holders.some(({ path }) => wording.wants(path))) break
  }
  return wording
}

/** The versions that must change, with what is left of each, a batch at a time. */
function* erasures(repo: Repo, versions: readonly FileVersion[], eraser: Eraser) {
  yield versions.filter(({ path }) => eraser.removes(path)).map((version) => ({ version, left: undefined }))
  const concerned = versions
    .filter(({ path }) => !eraser.removes(path) && eraser.concerns(path))
    .sort((a, b) => logsLast(a.path, b.path))
  let done = 0
  for (const batch of inBatches(repo, concerned, LIMITS.recordBytes)) {
    reportProgress('Rewriting the history', done, concerned.length)
    done += batch.length
    yield batch.flatMap(([version, bytes]) => {
      const left = eraser.erase(version.path, bytes)
      return left === bytes ? [] : { version, left }
    })
  }
}

/** The purges to carry out. One that asks for a repeat brings in all that the memory at this tip has had. */
function withRepeats(repo: Repo, tip: string, purged: readonly Tombstone[]): readonly Tombstone[] {
  if (!purged.some(({ id }) => isRepeatId(id))) return purged
  return [...purged, ...readTombstones(new Snapshot(repo, tip)).filter((tombstone) => tombstone.purged)]
}

/** Whether the commits of `tip` hold any of these records. Those of a history that is known to be clean are skipped. */
export function holdsAny(repo: Repo, tip: string, clean: string | undefined, asked: readonly Tombstone[]): boolean {
  const purged = withRepeats(repo, clean ?? tip, asked)
  const history = readHistory(repo, tip, clean)
  const versions = versionsIn(history)
  const eraser = new Eraser(purged, wordingIn(repo, versions, purged))
  if (versions.some(({ path }) => eraser.withNewNames(path) !== path)) return true
  for (const found of erasures(repo, versions, eraser)) if (found.length > 0) return true
  return history.some((commit) => eraseMessage(eraser, commit, new Set()) !== commit.message.toString())
}

/** The ids of the events that these purges would take out of the history of `tip`. */
export function eventsErasedBy(repo: Repo, tip: string, purged: readonly Tombstone[]): string[] {
  const eraser = new Eraser(purged)
  const logs = versionsIn(readHistory(repo, tip, undefined)).filter(({ path }) => isLogPath(path))
  for (const batch of inBatches(repo, logs, LIMITS.recordBytes)) {
    for (const [{ path }, bytes] of batch) eraser.erase(path, bytes)
  }
  return [...eraser.removed]
}

// Each signature starts a process, and a hardware key may need to be touched for each.
const MAX_COMMITS_SIGNED = 300

/** Signs the rewritten commits one by one, or else folds them into one signed commit. */
async function signed(clone: Clone, objects: NewObjects, commits: readonly PastCommit[], unsigned: readonly string[]) {
  const { repo, person } = clone
  if (commits.length > MAX_COMMITS_SIGNED) {
    const tip = unsigned.at(-1) ?? ''
    const rewritten = new Set(commits.map(({ id }) => id))
    const parents = commits.flatMap((commit) => commit.parents.filter((id) => !rewritten.has(id))).slice(-1)
    const subject = `memory: ${commits.length} commits, folded by a purge`
    const clock = new Snapshot(repo, tip).clock()
    return upkeepCommit(clone, objects, { subject, clock, tree: treeOf(repo, tip), parents }, {})
  }
  const ids = new Map<string, string>()
  for (const [at, { id, parents, people, message }] of commits.entries()) {
    const [, name, email = '', date = ''] =
      /^author (.+) <(.*)> (.+)/.exec(Buffer.from(people, 'latin1').toString()) ?? []
    const commit = await objects.commit({
      tree: treeOf(repo, unsigned[at] ?? ''),
      parents: parents.map((parent) => ids.get(parent) ?? parent),
      message: message.toString(),
      author: person,
      firstAuthor: name ? { name, email, date } : undefined,
      sign: true,
    })
    ids.set(id, commit)
  }
  return [...ids.values()].at(-1)
}

/** A shallow clone would rewrite the part that it has, and push that in place of the whole history. */
export function assertWholeHistory(repo: Repo, tip: string): void {
  if (!isCutShort(repo, tip)) return
  throw new UserError('This shallow clone has only part of the history of the memory, so it cannot purge.', {
    hint: 'Run `git fetch --unshallow`, or purge from a full clone.',
  })
}

/**
 * The history without these records, their copies and their quotes. Commits before the first that held one keep
 * their ids. It also returns tombstones for the items that went because they quoted one.
 */
export async function rewriteWithout(
  clone: Clone,
  objects: NewObjects,
  tip: string,
  asked: readonly Tombstone[],
): Promise<{ tip: string; quotingItems: Tombstone[] }> {
  const { repo } = clone
  assertWholeHistory(repo, tip)
  const purged = withRepeats(repo, tip, asked)
  const history = readHistory(repo, tip)
  const versions = versionsIn(history)
  const eraser = new Eraser(purged, wordingIn(repo, versions, purged))
  const replacements = new Map<string, string | undefined>()
  for (const batch of erasures(repo, versions, eraser)) {
    const written = writeBlobs(
      repo,
      batch.flatMap(({ left }) => left ?? []),
    ).reverse()
    for (const { version, left } of batch) replacements.set(keyOf(version), left && written.pop())
  }

  const quotingItems = [...eraser.quotingItems.values()]
  const sessionsWithItems = new Set([...purged, ...quotingItems].flatMap(({ session }) => session ?? []))
  const paths = new Set(versions.map(({ path }) => path))
  function changed(change: PastCommit['changes'][number]): typeof change {
    const path = eraser.withNewNames(change.path)
    // An older release brought the workflow back under its old name. That copy must not replace the renamed one.
    if (path !== change.path && paths.has(decodePath(path))) return { path: change.path }
    const { entry } = change
    const key = entry && keyOf({ path: decodePath(change.path), oid: entry.oid })
    if (!key || !replacements.has(key)) return path === change.path ? change : { path, entry }
    const oid = replacements.get(key)
    return { path, entry: oid === undefined ? undefined : { ...entry, oid } }
  }
  const rewritten = new Map<string, PastCommit>()
  for (const commit of history) {
    const said = commit.message.toString()
    const message = eraseMessage(eraser, commit, sessionsWithItems)
    const changes = commit.changes.map(changed)
    const isAltered = message !== said || changes.some((change, at) => change !== commit.changes[at])
    if (isAltered || commit.parents.some((id) => rewritten.has(id))) {
      rewritten.set(commit.id, { ...commit, changes, message: Buffer.from(message) })
    }
  }

  const commits = [...rewritten.values()]
  const unsigned = writeHistory(repo, commits)
  const mustSign = signsCommits(clone.settings)
  return { tip: (mustSign ? await signed(clone, objects, commits, unsigned) : unsigned.at(-1)) ?? tip, quotingItems }
}
