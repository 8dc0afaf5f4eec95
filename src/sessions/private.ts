import { existsSync, rmSync } from 'node:fs'
import { findRepo, type Repo } from '../git/repo.ts'
import { globalPath } from '../harness/shared/origin.ts'
import { localPath } from '../memory/local.ts'
import { sessionName } from '../memory/session-name.ts'
import { listFolder, readText, writeAtomically } from '../util/files.ts'
import { cancelReminder } from './reminder.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'
import { readVisitor } from './visits/visitor.ts'

const isMarked = (repo: Repo, session: SessionRef) => existsSync(localPath(repo, 'private', sessionKey(session)))
const userMarkPath = (session: SessionRef) => globalPath(process.env, 'private', sessionKey(session))

/** Whether the session was kept out where it began, which holds in every repository that it works in. */
export function isPrivateAtHome(session: SessionRef, folder: string): boolean {
  const home = findRepo(folder)
  return (home !== undefined && isMarked(home, session)) || existsSync(userMarkPath(session))
}

/** For a session that began where no repository can keep the mark. */
export const setPrivateEverywhere = (session: SessionRef): void =>
  writeAtomically(userMarkPath(session), '', { durable: true })

export function isPrivate(repo: Repo, session: SessionRef): boolean {
  if (isMarked(repo, session)) return true
  const visitor = readVisitor(repo, session)
  return visitor !== undefined && isPrivateAtHome(session, visitor.folder)
}

export function setPrivate(repo: Repo, session: SessionRef, kept: boolean): void {
  const path = localPath(repo, 'private', sessionKey(session))
  if (kept) writeAtomically(path, sessionName(session.agent, session.id), { durable: true })
  if (kept) cancelReminder(repo, session)
  else for (const mark of [path, userMarkPath(session)]) rmSync(mark, { force: true })
}

/** Each mark holds its session's name, which cannot always be told from the name of the file. */
export const privateSessionNames = (repo: Repo): Set<string> =>
  new Set(listFolder(localPath(repo, 'private')).flatMap((key) => readText(localPath(repo, 'private', key)) ?? []))
