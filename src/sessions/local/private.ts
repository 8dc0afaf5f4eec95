import { existsSync, rmSync } from 'node:fs'
import { listFolder, writeAtomically } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'
import { sessionName } from '../../memory/session-name.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'

export const isPrivate = (repo: Repo, session: SessionRef): boolean =>
  existsSync(localPath(repo, 'private', sessionKey(session)))

export function setPrivate(repo: Repo, session: SessionRef, kept: boolean): void {
  const path = localPath(repo, 'private', sessionKey(session))
  if (kept) writeAtomically(path, '', { durable: true })
  else rmSync(path, { force: true })
}

export function privateSessionNames(repo: Repo): Set<string> {
  const keys = listFolder(localPath(repo, 'private')).map((key) => key.split('.'))
  return new Set(keys.map(([agent = '', id = '']) => sessionName(agent, id)))
}
