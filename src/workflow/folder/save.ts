import type { Repo } from '../../git/repo.ts'
import type { Draft } from '../../memory/draft.ts'
import type { Actor } from '../../memory/event.ts'
import { localPath } from '../../memory/local.ts'
import { newEvent } from '../../memory/mint.ts'
import { withLock } from '../../util/lock.ts'
import { auditFolder, intentFolder } from '../paths.ts'
import { ARTIFACT_SAVED, type ArtifactChange } from '../state/events.ts'
import type { Intent } from '../state/intent.ts'
import type { Ledger } from './folder.ts'
import type { LocalEdit } from './scan.ts'

const LOCK_MAX_WAIT_MS = 60_000

/** A capture and a command could otherwise both read the ledger, and one would overwrite the other's update. */
export const withRecordLock = <T>(repo: Repo, task: () => Promise<T>): Promise<T> =>
  withLock(localPath(repo, 'record.lock'), LOCK_MAX_WAIT_MS, task)

export function appendChanges(draft: Draft, id: string, actor: Actor, changes: readonly ArtifactChange[]): void {
  draft.append(auditFolder(id), ...changes.map((change) => newEvent(actor, ARTIFACT_SAVED, change)))
}

/** Puts the edits in the draft and in the ledger. Returns those that change the branch. */
export function saveEdits(
  draft: Draft,
  { id, artifacts }: Intent,
  actor: Actor,
  edits: readonly LocalEdit[],
  ledger: Ledger,
): ArtifactChange[] {
  const changes = edits.flatMap(({ path, replaces, content }): ArtifactChange[] => {
    const blob = content && draft.blobId(content.text)
    if (content && blob) ledger.files.set(path, { raw: content.raw, blob, redacted: content.redacted })
    else ledger.files.delete(path)
    if (blob === replaces || blob === artifacts.get(path)) return []
    if (content) draft.write(`${intentFolder(id)}/${path}`, content.text)
    return [{ path, blob, replaces }]
  })
  appendChanges(draft, id, actor, changes)
  return changes
}

export const describeChange = ({ path, blob }: ArtifactChange): string => `${blob ? 'Saved' : 'Removed'} ${path}`
