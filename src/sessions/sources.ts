import { statSync } from 'node:fs'
import * as z from 'zod/mini'
import type { Repo } from '../git/repo.ts'
import { worktreeRoots } from '../git/work-tree.ts'
import type { Harness, Transcript } from '../harness/harness.ts'
import { HARNESSES } from '../harness/registry.ts'
import { messageOf } from '../util/errors.ts'
import { readJson, writeAtomically } from '../util/files.ts'
import { recency } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'
import { isPrivate } from './private.ts'
import { readSeen, recentlySeen } from './seen.ts'
import { type SessionRef, sessionKey, sessionStatePath } from './session-ref.ts'
import { recentVisitors } from './visits/visitor.ts'

/** A session's transcript on this machine. */
export interface Source extends Transcript {
  agent: string
}

export function sourceAt({ agent, id }: SessionRef, path: string | undefined): Source | undefined {
  const stat = path ? statSync(path, { throwIfNoEntry: false }) : undefined
  return path && stat?.isFile() ? { agent, id, path, size: stat.size, modifiedAt: stat.mtimeMs } : undefined
}

interface Search {
  harnesses?: readonly Harness[]
  folders?: readonly string[]
  /** Only transcripts written to after this time. */
  since?: number
}

const SEEN_SEARCHED = 200

/** This repository's transcripts, the last written first. Those of visitors, or from before a move, were noted. */
export async function findSources(repo: Repo, search: Search = {}): Promise<Source[]> {
  const { harnesses = HARNESSES, folders = worktreeRoots(repo), since = 0 } = search
  const sources = new Map<string, Source>()
  const limit = since ? SEEN_SEARCHED / 10 : SEEN_SEARCHED
  for (const known of [...recentVisitors(repo, since ? limit : undefined), ...recentlySeen(repo, limit)]) {
    const source = sourceAt(known, known.transcript)
    if (source) sources.set(sessionKey(source), source)
  }
  for (const harness of harnesses) {
    try {
      for (const transcript of await (await harness.transcripts()).find(folders, process.env, since)) {
        const source = { ...transcript, agent: harness.name }
        if (source.modifiedAt >= (sources.get(sessionKey(source))?.modifiedAt ?? 0))
          sources.set(sessionKey(source), source)
      }
    } catch (error) {
      addWarning(`The sessions of ${harness.label} could not be listed: ${messageOf(error)}`)
    }
  }
  return [...sources.values()]
    .filter(({ modifiedAt }) => modifiedAt > since)
    .sort((a, b) => recency(b.modifiedAt) - recency(a.modifiedAt))
}

/** Undefined while the agent has written nothing, or once it has deleted the transcript. */
export async function findSource(repo: Repo, session: SessionRef, hinted?: string): Promise<Source | undefined> {
  const known = sourceAt(session, hinted) ?? sourceAt(session, readSeen(repo, session)?.transcript)
  if (known) return known
  const harnesses = HARNESSES.filter(({ name }) => name === session.agent)
  return (await findSources(repo, { harnesses })).find((source) => sessionKey(source) === sessionKey(session))
}

/** Changes whenever the transcript does. */
export const stampOf = ({ size, modifiedAt }: Source): string => `${size}@${Math.floor(modifiedAt)}`

// Made on demand, since every session start loads this file.
const capturedSchema = () => z.object({ stamp: z.string(), carriedEvents: z.number() })
type Captured = z.infer<ReturnType<typeof capturedSchema>>

export const readCaptured = (repo: Repo, session: SessionRef): Captured | undefined =>
  capturedSchema().safeParse(readJson(sessionStatePath(repo, session, 'captured.json'))).data

export function writeCaptured(repo: Repo, source: Source, carriedEvents: number): void {
  const captured: Captured = { stamp: stampOf(source), carriedEvents }
  writeAtomically(sessionStatePath(repo, source, 'captured.json'), JSON.stringify(captured))
}

/** Whether the memory holds all that this transcript has to give. */
export const isCaptured = (repo: Repo, source: Source): boolean =>
  (readJson(sessionStatePath(repo, source, 'captured.json')) as Partial<Captured> | undefined)?.stamp ===
  stampOf(source)

export const isPending = (repo: Repo, source: Source): boolean => !isCaptured(repo, source) && !isPrivate(repo, source)
