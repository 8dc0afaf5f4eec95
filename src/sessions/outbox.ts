import { lstatSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Repo } from '../git/repo.ts'
import { randomId } from '../memory/local.ts'
import { UserError } from '../util/errors.ts'
import { listFolder, writeAtomically } from '../util/files.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'

/**
 * Files that a session's shell leaves in the work tree, where its sandbox keeps `.git` read-only. The worker reads and
 * removes them from outside the sandbox, so nothing here goes through a symlink.
 */

const OUTBOX = '.baton/outbox'
const IGNORE_FILE = '.gitignore'

const foldersOf = ({ root }: Repo): string[] => [join(root, dirname(OUTBOX)), join(root, OUTBOX)]
const kindOf = (path: string) => lstatSync(path, { throwIfNoEntry: false })

/** Oldest first for each session. */
export function outboxFiles(repo: Repo): string[] {
  if (!foldersOf(repo).every((folder) => kindOf(folder)?.isDirectory())) return []
  return listFolder(join(repo.root, OUTBOX))
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(repo.root, OUTBOX, name))
    .filter((path) => kindOf(path)?.isFile())
}

export const hasOutbox = (repo: Repo, session: SessionRef): boolean =>
  outboxFiles(repo).some((path) => path.includes(sessionKey(session)))

export function putInOutbox(repo: Repo, session: SessionRef, text: string): void {
  if (foldersOf(repo).some((folder) => kindOf(folder)?.isDirectory() === false))
    throw new UserError(`${OUTBOX} is not a plain folder.`, { hint: "Move it aside, or use Baton's MCP tools." })
  writeAtomically(join(repo.root, OUTBOX, IGNORE_FILE), '*\n')
  const name = `${sessionKey(session)}.${Date.now()}-${randomId(8)}.json`
  writeAtomically(join(repo.root, OUTBOX, name), text, { durable: true })
}

/** The folders go with the last file. */
export function removeFromOutbox(repo: Repo, path: string): void {
  rmSync(path, { force: true })
  if (listFolder(dirname(path)).some((name) => name !== IGNORE_FILE)) return
  rmSync(join(dirname(path), IGNORE_FILE), { force: true })
  for (const folder of foldersOf(repo).reverse())
    if (kindOf(folder) && listFolder(folder).length === 0) rmdirSync(folder)
}
