import { inBatches } from '../../git/read-objects.ts'
import type { Repo } from '../../git/repo.ts'
import { decodeText } from '../../util/encoding.ts'
import { LIMITS } from '../../util/limits.ts'
import { parseEvent } from '../event.ts'
import { ObjectId } from '../fields.ts'
import { INTENTS, isLogPath } from '../paths.ts'
import type { Eraser } from './eraser.ts'
import { workflowOfPath } from './part-ids.ts'

/**
 * Shows the eraser the earlier versions of artifacts that this log's events replace, which no tip has.
 * Without their new blob ids, an edit made while a teammate purged would count as a conflict.
 */
export function eraseReplacedArtifacts(repo: Repo, eraser: Eraser, logPath: string, log: Buffer): void {
  const workflow = isLogPath(logPath) && workflowOfPath(logPath)
  if (!workflow) return
  const events = decodeText(log)
    .split('\n')
    .flatMap((line) => parseEvent(line) ?? [])
  const versions = events.flatMap(({ data }) => {
    const path = `${INTENTS}/${workflow}/${data.path}`
    const oid = ObjectId.safeParse(data.replaces).data
    return oid && eraser.concerns(path) ? { path, oid } : []
  })
  for (const batch of inBatches(repo, versions, LIMITS.artifactBytes)) {
    for (const [{ path }, bytes] of batch) eraser.erase(path, bytes)
  }
}
