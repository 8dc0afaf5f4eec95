import { describeObjects } from '../git/read-objects.ts'
import type { Repo } from '../git/repo.ts'
import type { Draft } from '../memory/draft.ts'
import { readEvents } from '../memory/event.ts'
import { INTENTS, isUnder } from '../memory/paths.ts'
import { LIMITS } from '../util/limits.ts'
import { addWarning } from '../util/warnings.ts'
import { auditFolder, graphPath, intentFolder, isIntentId, STATE_FILE } from './paths.ts'
import { readIntent } from './read.ts'
import { type Artifacts, foldArtifacts } from './state/artifacts.ts'
import { formatState } from './state/state-file.ts'

/** The artifacts whose blobs this clone has. An event may name any id, so each is checked. */
export function artifactsInClone(repo: Repo, artifacts: Artifacts, known: ReadonlySet<string> = new Set()): Artifacts {
  const doubtful = [...artifacts.values()].filter((blob) => !known.has(blob))
  const found = describeObjects(repo, doubtful).flatMap((object) =>
    object?.type === 'blob' && object.size <= LIMITS.artifactBytes ? object.oid : [],
  )
  return new Map(
    [...artifacts].filter(([path, blob]) => {
      const isThere = known.has(blob) || found.includes(blob)
      if (!isThere) addWarning(`Skipped the artifact ${path}: its content is missing here, or over the limit.`)
      return isThere
    }),
  )
}

function renderIntent(draft: Draft, id: string): void {
  const folder = intentFolder(id)
  const intent = readIntent(draft, id)
  const artifacts = intent?.artifacts ?? foldArtifacts(readEvents(draft, auditFolder(id)), new Set())
  const present = draft.list(folder)
  // A partial clone has trees whose blobs it never fetched.
  const known = new Set([...present.values(), ...draft.base.list(folder).values()].map(({ oid }) => oid))
  // These are collected first, because placing a winning version drops the draft's new text at its path.
  const unwritten = new Map([...present.values()].flatMap(({ oid, text }) => (text === undefined ? [] : [[oid, text]])))

  const wanted = new Set([graphPath(id)])
  for (const [name, blob] of artifactsInClone(draft.clone.repo, artifacts, known)) {
    const path = `${folder}/${name}`
    wanted.add(path)
    const text = unwritten.get(blob)
    if (text === undefined) draft.place(path, blob)
    else draft.write(path, text)
  }
  if (intent) {
    wanted.add(`${folder}/${STATE_FILE}`)
    draft.write(`${folder}/${STATE_FILE}`, formatState(intent))
  }
  for (const path of present.keys()) if (!wanted.has(path) && !isUnder(path, auditFolder(id))) draft.remove(path)
}

/** Makes each touched intent's `state.md` and artifacts what its events say, whatever the draft held. */
export function renderIntents(draft: Draft, changedPaths: readonly string[]): void {
  const ids = changedPaths.flatMap((path) => {
    const [top, id = '', inside] = path.split('/')
    return top === INTENTS && inside && isIntentId(id) ? id : []
  })
  for (const id of new Set(ids)) renderIntent(draft, id)
}
