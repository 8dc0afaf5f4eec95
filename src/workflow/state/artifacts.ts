import { type AuditEvent, ofType } from '../../memory/event.ts'
import { addWarning } from '../../util/warnings.ts'
import { isArtifactPath } from '../paths.ts'
import { ARTIFACT_SAVED, ArtifactChange } from './events.ts'

/** Blob ids by path inside the intent. */
export type Artifacts = ReadonlyMap<string, string>

const conflictPath = (path: string, blob: string) => `${path}.conflict-${blob}`

/** The artifact that this file is a losing version of, if it is one. */
export const contestedBy = (path: string): string | undefined => /^(.+)\.conflict-[0-9a-f]{40,64}$/.exec(path)?.[1]

/** A change wins if it replaces what is there. One that loses is kept beside the winner. */
function apply(artifacts: Map<string, string>, { path, blob, replaces }: ArtifactChange): void {
  const present = artifacts.get(path)
  // An edit based on a losing version replaces that version's conflict file.
  if (replaces && replaces !== present) artifacts.delete(conflictPath(path, replaces))
  if (blob === present) return
  if (replaces !== present) {
    if (blob) artifacts.set(conflictPath(path, blob), blob)
  } else if (blob) {
    artifacts.set(path, blob)
    artifacts.delete(conflictPath(path, blob))
  } else artifacts.delete(path)
}

/** `applied` holds the ids of the transitions that won. */
export function foldArtifacts(events: readonly AuditEvent[], applied: ReadonlySet<string>): Artifacts {
  const artifacts = new Map<string, string>()
  for (const { id, data } of ofType(events, ARTIFACT_SAVED, ArtifactChange)) {
    if (!isArtifactPath(data.path)) addWarning(`Skipped event ${id}: its path is not inside the record folder.`)
    else if (!data.partOf || applied.has(data.partOf)) apply(artifacts, data)
  }
  // Two clones may have used one name for a file and for a folder.
  const paths = [...artifacts.keys()]
  const folders = new Set(paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))))
  return new Map([...artifacts].map(([path, blob]) => [folders.has(path) ? conflictPath(path, blob) : path, blob]))
}

/** The changes that turn one set of artifacts into another. */
export const changesBetween = (from: Artifacts, to: Artifacts): ArtifactChange[] =>
  [...new Set([...from.keys(), ...to.keys()])]
    .filter((path) => from.get(path) !== to.get(path))
    .map((path) => ({ path, blob: to.get(path), replaces: from.get(path) }))
