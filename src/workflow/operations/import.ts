import type { Draft } from '../../memory/draft.ts'
import type { Actor } from '../../memory/event.ts'
import { derivedId, newEvent } from '../../memory/mint.ts'
import { UserError } from '../../util/errors.ts'
import { assertWithin, LIMITS } from '../../util/limits.ts'
import { clip } from '../../util/text.ts'
import { redactedLine } from '../context.ts'
import type { GraphText } from '../graph/load.ts'
import { auditFolder, graphPath, intentFolder, isArtifactPath, isIntentId } from '../paths.ts'
import { ARTIFACT_SAVED, HISTORY_IMPORTED, type Progress } from '../state/events.ts'

/** Something that happened in the other tool. Its text is redacted here. */
export interface PastEvent {
  /** The same in every clone, even where one has more of the history than another. */
  key: string
  /** An ISO time. */
  time: string
  /** `note.added` and `sensor.ran` count in the reports, given their own data. */
  type?: string
  /** For the default type, `history.imported`: `{ stage?, kind, text }`. */
  data: Record<string, string | number | undefined>
  author?: string
}

export interface ImportedIntent {
  /** The same for the same source each time: `newIntentId` takes a suffix. */
  id: string
  graph: GraphText
  description: string
  /** An ISO time. */
  startedAt: string
  /** Any scope name and plan. A stage that has no mark is pending and outside the plan. */
  progress: Progress
  history: readonly PastEvent[]
  /** Text by path inside the intent, such as `inception/requirements-analysis/requirements.md`. */
  artifacts: ReadonlyMap<string, string>
}

/**
 * Puts an intent that began in another tool into the draft. False if it is already there.
 * Every event's id is derived, so two clones that import one source end with one intent.
 */
export function draftImportedIntent(draft: Draft, actor: Actor, imported: ImportedIntent): boolean {
  const { id, progress, startedAt } = imported
  if (!isIntentId(id)) throw new UserError(`"${id}" cannot be the id of a workflow.`)
  if (draft.list(graphPath(id)).size > 0) return false
  const { clone } = draft
  const line = (text: string) => clip(redactedLine(clone, text), LIMITS.noteCharacters)
  const eventAt = (time: string, type: string, key: string, data: Record<string, unknown>, author?: string) => ({
    ...newEvent(author ? { author: line(author), email: '' } : actor, type, data, derivedId(type, id, key)),
    time,
  })

  const description = line(imported.description)
  const started = eventAt(startedAt, 'intent.started', '', { description, scope: progress.scope, progress })
  const history = imported.history.map(({ key, time, type = HISTORY_IMPORTED, data, author }) => {
    const fields = Object.entries(data).map(([name, value]) => [name, typeof value === 'string' ? line(value) : value])
    return eventAt(time, type, key, Object.fromEntries(fields), author)
  })
  const saves = [...imported.artifacts].map(([path, text]) => {
    if (!isArtifactPath(path)) throw new UserError(`${line(path)} cannot be the path of an artifact.`)
    assertWithin('artifactBytes', Buffer.byteLength(text), path)
    const blob = draft.write(`${intentFolder(id)}/${path}`, clone.redact(text))
    return eventAt(history.at(-1)?.time ?? startedAt, ARTIFACT_SAVED, `${path} ${blob}`, { path, blob })
  })
  draft.write(graphPath(id), imported.graph.text)
  draft.append(auditFolder(id), started, ...history, ...saves)
  return true
}
