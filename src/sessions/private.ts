import { existsSync, rmSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { sessionName } from '../memory/session-name.ts'
import { listFolder, readText, writeAtomically } from '../util/files.ts'
import { cancelReminder } from './reminder.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'

export const isPrivate = (repo: Repo, session: SessionRef): boolean =>
  existsSync(localPath(repo, 'private', sessionKey(session)))

export function setPrivate(repo: Repo, session: SessionRef, kept: boolean): void {
  const path = localPath(repo, 'private', sessionKey(session))
  if (kept) writeAtomically(path, sessionName(session.agent, session.id), { durable: true })
  else rmSync(path, { force: true })
  if (kept) cancelReminder(repo, session)
}

/** Each mark holds its session's name, which cannot always be told from the name of the file. */
export const privateSessionNames = (repo: Repo): Set<string> =>
  new Set(listFolder(localPath(repo, 'private')).flatMap((key) => readText(localPath(repo, 'private', key)) ?? []))
