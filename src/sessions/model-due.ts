import { rmSync } from 'node:fs'
import * as z from 'zod/mini'
import type { Repo } from '../git/repo.ts'
import { localPath, newestFiles, randomId } from '../memory/local.ts'
import { readJson, writeAtomically } from '../util/files.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'
import type { Source } from './sources.ts'

/**
 * Stored sessions that wait for the model. They are kept out of the job queue, so that emptying
 * it never waits for a model.
 */

const FOLDER = 'model-due'
/** The file of a session's local state that holds the model's notes. */
export const NOTEBOOK = 'notebook-1'

const Due = z.object({ agent: z.string(), id: z.string(), path: z.string(), root: z.string(), mark: z.string() })
export type Due = z.infer<typeof Due>

const fileOf = (repo: Repo, session: SessionRef) => localPath(repo, FOLDER, sessionKey(session))
const readDue = (file: string) => Due.safeParse(readJson(file)).data

export function markDue(repo: Repo, { agent, id, path }: Source): void {
  const due: Due = { agent, id, path, root: repo.root, mark: randomId() }
  writeAtomically(fileOf(repo, due), JSON.stringify(due))
}

/** The last captured first. */
export const dueSessions = (repo: Repo): Due[] => newestFiles(repo, FOLDER).flatMap((file) => readDue(file) ?? [])

/** A session that was captured again meanwhile stays due. */
export function clearDue(repo: Repo, due: Due): void {
  if (readDue(fileOf(repo, due))?.mark === due.mark) rmSync(fileOf(repo, due), { force: true })
}
