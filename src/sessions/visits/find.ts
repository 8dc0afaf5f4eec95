import { dirname } from 'node:path'
import { findRepo, type Repo } from '../../git/repo.ts'
import { worktreeRoots } from '../../git/work-tree.ts'
import type { Harness } from '../../harness/harness.ts'
import { HARNESSES, harnessNamed } from '../../harness/registry.ts'
import type { Clone } from '../../memory/clone.ts'
import { localPath } from '../../memory/local.ts'
import { explain } from '../../util/errors.ts'
import { readText, writeAtomically } from '../../util/files.ts'
import { DAY_MS } from '../../util/time.ts'
import { addWarning } from '../../util/warnings.ts'
import { readSeen } from '../seen.ts'
import type { SessionRef } from '../session-ref.ts'
import { findSource } from '../sources.ts'
import { readSince } from '../watching.ts'
import { noteVisitor, readVisitor } from './visitor.ts'

/** Finds the sessions that began elsewhere and worked here. It reads transcripts, so no hook waits for it. */

/** A file's time may be coarser than the clock's. */
const SLACK_MS = 2000

const parentsOf = (path: string): string[] =>
  path === dirname(path) ? [] : [dirname(path), ...parentsOf(dirname(path))]

const foldersAbove = (repo: Repo): string[] =>
  [...new Set(worktreeRoots(repo).flatMap(parentsOf))].filter(
    (folder) => findRepo(folder)?.commonDir !== repo.commonDir,
  )

/** The reading is not saved, since it may be all about other repositories. */
const readUnsaved = async ({ redact }: Clone, harness: Harness, path: string) =>
  (await (await harness.transcripts()).read(path, { redact })).conversation

async function noteThoseAbove(clone: Clone, harness: Harness, folders: readonly string[], since: number) {
  const { repo } = clone
  const transcripts = await harness.transcripts()
  const findIn = async (some: readonly string[]) =>
    (await transcripts.find(some, process.env, since, 'exact')).filter(({ modifiedAt }) => modifiedAt > since)
  // Most often there is none, and one search of all the folders shows that.
  if ((await findIn(folders)).length === 0) return
  const { visitOf } = await import('./visit.ts')
  for (const folder of folders) {
    for (const { id, path } of await findIn([folder])) {
      const visitor = { agent: harness.name, id, transcript: path, folder }
      if (readVisitor(repo, visitor)) continue
      try {
        const { turns } = await visitOf(clone, visitor, await readUnsaved(clone, harness, path))
        if (turns.length > 0) noteVisitor(repo, visitor)
      } catch (error) {
        addWarning(`Skipped ${path}: ${explain(error)}`)
      }
    }
  }
}

/** Searches the folders above the repository, for what was written since the last search or, with `all`, ever. */
export async function findVisitors(clone: Clone, { all = false } = {}): Promise<void> {
  const { repo } = clone
  if (!clone.config['memory.visitors']) return
  const [path, now] = [localPath(repo, 'visitors-sought'), Date.now()]
  const watchedSince = readSince(repo)
  const last = Number(readText(path))
  const since = all ? 0 : (last > 0 && last <= now ? last : (watchedSince ?? now - DAY_MS)) - SLACK_MS
  const folders = foldersAbove(repo)
  for (const harness of HARNESSES) {
    await noteThoseAbove(clone, harness, folders, since).catch((error) =>
      addWarning(`The sessions of ${harness.label} could not be listed: ${explain(error)}`),
    )
  }
  if (watchedSince) writeAtomically(path, String(now))
}

/** For a session that has just committed here, wherever it began. Its transcript may not show the commit yet. */
export async function admitCommitter(clone: Clone, session: SessionRef): Promise<void> {
  const { repo } = clone
  if (readSeen(repo, session) || (await findSource(repo, session))) return
  const harness = harnessNamed(session.agent)
  const nearby = await (await harness.transcripts()).find(foldersAbove(repo), process.env, Date.now() - DAY_MS)
  const transcript = nearby.find(({ id }) => id === session.id)?.path
  if (!transcript) return
  const { cwd = dirname(repo.root) } = await readUnsaved(clone, harness, transcript)
  noteVisitor(repo, { ...session, transcript, folder: cwd })
}
