import { inBatches } from '../../git/read-objects.ts'
import type { Repo } from '../../git/repo.ts'
import { type PastCommit, readHistory } from '../../git/rewrite.ts'
import { LIMITS } from '../../util/limits.ts'
import { reportProgress } from '../../util/progress.ts'
import { isOrdinaryFile, type Snapshot } from '../snapshot.ts'

export interface FileVersion {
  path: string
  oid: string
}

/** A past commit holds its paths as bytes. */
export const decodePath = (path: string): string => Buffer.from(path, 'latin1').toString()

/** Each version of each file once. A file's versions come together and newest first, which git unpacks fastest. */
export function versionsIn(commits: readonly PastCommit[]): FileVersion[] {
  const byPath = new Map<string, Set<string>>()
  for (const { path, entry } of commits.toReversed().flatMap(({ changes }) => changes)) {
    if (entry && isOrdinaryFile(entry)) byPath.set(path, (byPath.get(path) ?? new Set<string>()).add(entry.oid))
  }
  return [...byPath].flatMap(([path, oids]) => [...oids].map((oid) => ({ path: decodePath(path), oid })))
}

/** Where to look: the files of the tip, or every version and commit of the history. */
export interface Scope {
  repo: Repo
  versions: FileVersion[]
  commits: PastCommit[]
}

export function tipScope(memory: Snapshot): Scope {
  return { repo: memory.repo, versions: [...memory.list('.')].map(([path, { oid }]) => ({ path, oid })), commits: [] }
}

export function historyScope({ repo, tip }: Snapshot): Scope {
  const commits = tip ? readHistory(repo, tip) : []
  return { repo, versions: versionsIn(commits), commits }
}

/** The content of each version whose path passes the test. */
export function* contentsIn({ repo, versions, commits }: Scope, isWanted: (path: string) => boolean) {
  const wanted = versions.filter(({ path }) => isWanted(path))
  let done = 0
  for (const batch of inBatches(repo, wanted, LIMITS.recordBytes)) {
    if (commits.length > 0) reportProgress('Searching the history', done, wanted.length)
    done += batch.length
    for (const [{ path }, bytes] of batch) yield { path, bytes }
  }
}
