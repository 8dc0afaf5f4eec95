import { existsSync, rmSync } from 'node:fs'
import { writeAtomically } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'

export const isPrivate = (repo: Repo, session: SessionRef): boolean =>
  existsSync(localPath(repo, 'private', sessionKey(session)))

export function setPrivate(repo: Repo, session: SessionRef, kept: boolean): void {
  const path = localPath(repo, 'private', sessionKey(session))
  if (kept) writeAtomically(path, '', { durable: true })
  else rmSync(path, { force: true })
}
