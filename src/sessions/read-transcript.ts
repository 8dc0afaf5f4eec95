import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { Conversation } from '../conversation/turn.ts'
import { relativeText } from '../distill/paths.ts'
import { findRepo } from '../git/repo.ts'
import { worktreeRoots } from '../git/work-tree.ts'
import type { Harness, Reading } from '../harness/harness.ts'
import { harnessNamed } from '../harness/registry.ts'
import { readCache, readChecked, writeCache, writeChecked } from '../memory/cache.ts'
import type { Clone } from '../memory/clone.ts'
import { localPath } from '../memory/local.ts'
import { isInside } from '../util/roots.ts'
import { isPrivate } from './private.ts'
import { readSeen } from './seen.ts'
import { sessionKey } from './session-ref.ts'
import { type Source, sourceAt } from './sources.ts'
import { folderAbove, readVisitor } from './visits/visitor.ts'

interface Saved {
  /** What the reading depends on. When it differs, the transcript is read again from its start. */
  basis: string
  size: number
  reading: Reading
}

/** Raised whenever a reader or the redactor would make something else of the same bytes. */
const READER_VERSION = 3
const WORTH_SAVING_BYTES = 256 * 1024

const savedPath = (clone: Clone, source: Source) => localPath(clone.repo, 'readings', sessionKey(source))
const basisOf = (clone: Clone, source: Source) =>
  JSON.stringify([READER_VERSION, source.path, clone.config['redact.patterns']])

function readSaved(clone: Clone, source: Source): Saved | undefined {
  const saved = readChecked<Saved>(savedPath(clone, source))
  return saved?.basis === basisOf(clone, source) ? saved : undefined
}

export const unreadBytes = (clone: Clone, source: Source): number => source.size - (readSaved(clone, source)?.size ?? 0)

/** Reads on from what was saved for `last`, and saves the reading for the source that `keptAs` names, if any. */
async function readAndSave(
  clone: Clone,
  harness: Harness,
  path: string,
  last: Source | undefined,
  keptAs: (conversation: Conversation) => Source | undefined,
): Promise<Conversation> {
  const saved = last && readSaved(clone, last)
  const reading = await (await harness.transcripts()).read(path, { redact: clone.redact, previous: saved?.reading })
  const source = keptAs(reading.conversation)
  const isSavedAlready = source?.id === last?.id && source?.size === saved?.size
  if (source && source.size >= WORTH_SAVING_BYTES && !isSavedAlready)
    writeChecked(savedPath(clone, source), {
      basis: basisOf(clone, source),
      size: source.size,
      reading,
    } satisfies Saved)
  return reading.conversation
}

/** All of a conversation that began in this repository, and of a visitor's only what concerns it. */
export async function ownPart(clone: Clone, source: Source, conversation: Conversation): Promise<Conversation> {
  const folder = readVisitor(clone.repo, source)?.folder ?? folderAbove(clone.repo, conversation.cwd)
  if (folder === undefined) return conversation
  return (await import('./visits/visit.ts')).visitOf(clone, { ...source, folder }, conversation)
}

/** The redacted conversation, read on from where the last reading stopped. */
export const readSource = async (clone: Clone, source: Source): Promise<Conversation> =>
  ownPart(clone, source, await readAndSave(clone, harnessNamed(source.agent), source.path, source, () => source))

const FILE_IDS = 'file-ids-1'
const FILE_IDS_KEPT = 30

/** A transcript outside its agent's folders. Only a reading gives its id, so that is kept for the capture. */
export async function sourceOfStrayFile(clone: Clone, harness: Harness, path: string): Promise<Source | undefined> {
  const ids = readCache<[path: string, id: string][]>(clone.repo, FILE_IDS) ?? []
  const lastId = new Map(ids).get(path)
  const last = lastId === undefined ? undefined : sourceAt({ agent: harness.name, id: lastId }, path)
  const idOf = (conversation: Conversation) => conversation.id ?? basename(path).replace(/\..*/, '')
  const conversation = await readAndSave(clone, harness, path, last, (read) => {
    const session = { agent: harness.name, id: idOf(read) }
    return isPrivate(clone.repo, session) ? undefined : sourceAt(session, path)
  })
  const id = idOf(conversation)
  if (id !== lastId) writeCache(clone.repo, FILE_IDS, [...ids, [path, id]].slice(-FILE_IDS_KEPT))
  return sourceAt({ agent: harness.name, id }, path)
}

/** The folders that the session's paths are relative to. The repository may since have moved, or a worktree gone. */
export function rootsOf(clone: Clone, source: Source, { cwd }: Conversation): string[] {
  const roots = [...worktreeRoots(clone.repo), readSeen(clone.repo, source)?.root ?? []].flat()
  const isOutside = cwd !== undefined && /^([/~]|[A-Za-z]:)/.test(relativeText(cwd, roots))
  return isOutside ? [...roots, cwd] : roots
}

/** Whether it ran in another repository that lies inside this one, such as a submodule. */
export function isForeign({ repo }: Clone, { cwd }: Conversation): boolean {
  const theirs = cwd && existsSync(cwd) ? findRepo(cwd) : undefined
  return theirs !== undefined && theirs.commonDir !== repo.commonDir && isInside(repo.root, theirs.root)
}
