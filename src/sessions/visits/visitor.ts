import { findRepo, type Repo } from '../../git/repo.ts'
import { readHead } from '../../git/work-tree.ts'
import { spellingsOf } from '../../harness/shared/places.ts'
import { localPath, newestFiles } from '../../memory/local.ts'
import { noteVisited } from '../../memory/visited.ts'
import { readJson, writeAtomically, writtenAt } from '../../util/files.ts'
import { isInside } from '../../util/roots.ts'
import { HOUR_MS } from '../../util/time.ts'
import { isSessionRef, type SessionRef, sessionKey } from '../session-ref.ts'

/** A session that began outside this repository, and edited or committed in it. The mark is local. */
export interface Visitor extends SessionRef {
  transcript: string
  /** Where it began. */
  folder: string
  /** This repository's branch at the time. The transcript has only that of the folder where it began. */
  branch?: string
}

function parseVisitor(path: string): Visitor | undefined {
  const value = readJson(path)
  return isSessionRef(value) && 'folder' in value && typeof value.folder === 'string' ? (value as Visitor) : undefined
}

export const readVisitor = (repo: Repo, session: SessionRef): Visitor | undefined =>
  parseVisitor(localPath(repo, 'visitors', sessionKey(session)))

/** The last noted first. */
export const recentVisitors = (repo: Repo, limit?: number): Visitor[] =>
  newestFiles(repo, 'visitors')
    .slice(0, limit)
    .flatMap((path) => parseVisitor(path) ?? [])

export function noteVisitor(repo: Repo, { agent, id, transcript, folder }: Visitor): void {
  const known = readVisitor(repo, { agent, id })
  const isRecent = Date.now() - (writtenAt(transcript) ?? 0) < HOUR_MS
  const branch = known ? known.branch : isRecent ? readHead(repo).branch : undefined
  const visitor: Visitor = { agent, id, transcript, folder, branch }
  writeAtomically(localPath(repo, 'visitors', sessionKey(visitor)), JSON.stringify(visitor))
  const home = findRepo(folder)
  if (home && writtenAt(localPath(home))) noteVisited(home, repo.root)
}

/** The folder, if the repository lies below it and it is in no worktree of the same clone. */
export function folderAbove(repo: Repo, folder: string | undefined): string | undefined {
  if (!folder || folder === repo.root) return undefined
  const isAbove = spellingsOf([folder]).some((spelling) => isInside(spelling, repo.root))
  return isAbove && findRepo(folder)?.commonDir !== repo.commonDir ? folder : undefined
}
