import { existsSync } from 'node:fs'
import * as z from 'zod/mini'
import { workTreeStatePath } from '../git/local-state.ts'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { readJson, writeAtomically } from '../util/files.ts'
import type { Caller } from './context.ts'

// Which intent someone is working on is local. Each session keeps its own, and each work tree remembers the last
// one chosen there, for a person's terminal and for sessions that are yet to begin.

// Made on demand, since every hook loads this file.
const choiceSchema = () => z.object({ intent: z.string(), at: z.number(), byAgent: z.boolean() })

type Chooser = Pick<Caller, 'name' | 'openedAt'>

const workTreeFile = (repo: Repo) => workTreeStatePath(repo, 'intent.json')
const sessionFile = (repo: Repo, name: string) => localPath(repo, 'intents', `${name}.json`)
const readChoice = (path: string) => (existsSync(path) ? choiceSchema().safeParse(readJson(path)).data : undefined)

const writeChoice = (path: string, intent: string, session: Chooser | undefined) =>
  writeAtomically(path, JSON.stringify({ intent, at: Date.now(), byAgent: session !== undefined }))

/** A quick test for hooks, which have no more to do in a work tree that has never seen a workflow. */
export const hasSeenWorkflow = (repo: Repo): boolean => existsSync(workTreeFile(repo))

/** The intent that this session has taken part in, never one that it would only inherit. */
export const ownIntentId = (repo: Repo, sessionName: string): string | undefined =>
  readChoice(sessionFile(repo, sessionName))?.intent

export function activeIntentId(repo: Repo, session?: Chooser): string | undefined {
  const own = session?.name && ownIntentId(repo, session.name)
  if (own) return own
  const last = readChoice(workTreeFile(repo))
  const isNeighbours = last?.byAgent && session?.openedAt !== undefined && session.openedAt < last.at
  return isNeighbours ? undefined : last?.intent
}

/** Makes an inherited intent the session's own, so that no other session's choice redirects it. */
export function keepIntent(repo: Repo, session: Chooser | undefined, id: string): void {
  if (session?.name && !ownIntentId(repo, session.name)) writeChoice(sessionFile(repo, session.name), id, session)
}

export function chooseIntent(repo: Repo, session: Chooser | undefined, id: string): void {
  if (session?.name) writeChoice(sessionFile(repo, session.name), id, session)
  writeChoice(workTreeFile(repo), id, session)
}
