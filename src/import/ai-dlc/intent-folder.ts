import { basename, dirname, relative, sep } from 'node:path'
import { derivedId } from '../../memory/mint.ts'
import { UserError } from '../../util/errors.ts'
import { LIMITS } from '../../util/limits.ts'
import { reportProgress } from '../../util/progress.ts'
import { compareText, plural } from '../../util/text.ts'
import { graphFrom } from '../../workflow/graph/load.ts'
import { draftImportedIntent, type ImportedIntent, type PastEvent } from '../../workflow/operations/import.ts'
import { newIntentId } from '../../workflow/operations/start.ts'
import { isArtifactPath } from '../../workflow/paths.ts'
import { readIntent } from '../../workflow/read.ts'
import type { Progress } from '../../workflow/state/events.ts'
import { isFinished, isUnderway } from '../../workflow/state/progress.ts'
import { type Importable, tally } from '../importable.ts'
import { isNamed, type Reader } from '../reader.ts'
import { graphTextOf } from './graph.ts'
import { AUTHOR, firstRequest, parseNotes, parseShard, timeIn } from './history.ts'
import { parseState, type State } from './state.ts'

/** An AI-DLC record folder becomes a workflow that can be resumed. */

export const STATE_FILE = 'aidlc-state.md'
const SHARD = /^audit(\/.+)?\.md$/i
/** A cache that AI-DLC compiles from the other files. */
const RUNTIME_GRAPH = 'runtime-graph.json'

function progressOf({ fields, rows, currentStage }: State, scope: string): Progress {
  const open = rows.filter(({ planned, state }) => planned && !isFinished(state))
  const named = open.find(({ slug }) => slug === currentStage)
  const current = (named ?? open.find(({ state }) => isUnderway(state)) ?? open[0])?.slug
  const stages = rows.map(({ phase: _, ...mark }) => mark)
  const isEndedEarly = current && isNamed(fields.get('status') ?? '', 'Completed')
  return { scope, stages, current, closed: isEndedEarly ? 'ended' : undefined }
}

function eventsIn(reader: Reader, file: string, text: string): PastEvent[] {
  const { events, entries, damaged } = parseShard(basename(file), reader.storable(text))
  if (damaged > 0) reader.leaveOut(file, `${plural(damaged, 'entry', 'entries')} with no valid Timestamp`)
  if (entries === 0 && /^[^#\s]/m.test(text)) reader.leaveOut(file, 'it holds no audit entries')
  return events
}

function artifactIn(reader: Reader, file: string, path: string): string | undefined {
  if (!isArtifactPath(path)) return reader.leaveOut(file, 'its name is reserved, or not safe on every system')
  if (reader.clone.redact(path) !== path) return reader.leaveOut(file, 'its name holds a secret')
  const text = reader.text(file, LIMITS.artifactBytes)
  const storable = text && reader.storable(text)
  if (Buffer.byteLength(storable ?? '') <= LIMITS.artifactBytes) return storable
  return reader.leaveOut(file, `it is over the limit of ${LIMITS.artifactBytes} bytes`)
}

/** A stage's artifacts are looked for under its phase and slug in lower case, however the folders are named. */
function artifactPathOf({ rows }: State, path: string): string {
  const isKnown = (name: string) => rows.some(({ phase, slug }) => isNamed(name, phase) || isNamed(name, slug))
  return path.replace(/[^/]+(?=\/)/g, (name) => (isKnown(name) ? name.toLowerCase() : name))
}

function contentsOf(reader: Reader, folder: string, state: State) {
  let request: string | undefined
  const audit: PastEvent[] = []
  const artifacts = new Map<string, string>()
  const files = reader.files(folder)
  for (const [at, file] of files.entries()) {
    reportProgress(`Reading ${reader.shown(folder)}`, at, files.length)
    const path = relative(folder, file).replaceAll(sep, '/')
    // A free-form state file says much besides its stages, so it is kept.
    const isDerived = isNamed(path, RUNTIME_GRAPH) || (isNamed(path, STATE_FILE) && !state.isFreeForm)
    if (SHARD.test(path)) {
      const text = reader.text(file) ?? ''
      audit.push(...eventsIn(reader, file, text))
      if (state.isFreeForm) request ??= firstRequest(reader.clone.redact(text))
    } else if (!isDerived) {
      const text = artifactIn(reader, file, path)
      const usual = artifactPathOf(state, path)
      if (text !== undefined && artifacts.has(usual))
        reader.leaveOut(file, 'another file has its path, in other letter case')
      else if (text !== undefined) artifacts.set(usual, text)
    }
  }
  return { audit: audit.sort(byTime), artifacts, request }
}

const byTime = (a: PastEvent, b: PastEvent) => compareText(a.time, b.time)

/** The state file's own date, where it is later than all that the audit log tells. */
function lastUpdate({ fields }: State, lastKnown: string): PastEvent[] {
  const time = timeIn(fields.get('last updated'))
  const data = { kind: 'State updated', text: STATE_FILE }
  return time && time > lastKnown ? [{ key: STATE_FILE, time, author: AUTHOR, data }] : []
}

function intentIn(reader: Reader, folder: string, state: State): ImportedIntent {
  if (state.rows.length === 0)
    throw new UserError('it has no Stage Progress rows, such as "- [x] state-init — EXECUTE"')
  const scope =
    /[a-z][a-z0-9_-]{0,63}/.exec(
      reader
        .keyOf(state.fields.get('scope') ?? '')
        .toLowerCase()
        .replaceAll(' ', '-'),
    )?.[0] ?? 'imported'
  const graph = graphFrom(reader.clone, graphTextOf(state.rows, scope), 'the graph of its stages')
  const { audit, artifacts, request } = contentsOf(reader, folder, state)
  const startedAt = timeIn(state.fields.get('start date')) ?? audit[0]?.time
  if (!startedAt) throw new UserError('it has no valid Start Date, and there is no audit entry to take one from')

  const notes = [...artifacts].flatMap(([path, text]) =>
    path.toLowerCase().endsWith('/memory.md') ? parseNotes(path, text, audit.at(-1)?.time ?? startedAt) : [],
  )
  const label = basename(folder).replace(/^\d{6}-/, '')
  const description = state.description || request || label
  const key = reader.keyOf(description)
  return {
    id: newIntentId(key, startedAt, derivedId('intent.imported', startedAt, key).slice(0, 8)),
    graph,
    description: reader.storableLine(description),
    startedAt,
    progress: progressOf(state, scope),
    history: [...audit, ...notes, ...lastUpdate(state, audit.at(-1)?.time ?? startedAt)].sort(byTime),
    artifacts,
  }
}

export function readRecord(reader: Reader, stateFile: string): Importable | undefined {
  const folder = dirname(stateFile)
  const text = reader.text(stateFile)
  if (text === undefined) return undefined
  const state = parseState(text)
  let intent: ImportedIntent
  try {
    intent = intentIn(reader, folder, state)
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return reader.leaveOut(stateFile, error.message)
  }
  for (const row of state.unreadRows) reader.leaveOut(stateFile, `the row "${row}" is not understood`)
  const { id, description, history, artifacts, progress } = intent
  return {
    kind: 'ai-dlc',
    path: folder,
    draft(draft, actor) {
      const isNew = draftImportedIntent(draft, actor, intent)
      const contents = [tally('audit event', history.length), tally('artifact', artifacts.size)]
      const before = isNew ? undefined : readIntent(draft, id)?.first.progress
      const states = ({ stages }: Progress) => stages.map((mark) => mark.state).join()
      const hasMoved = before && states(before) !== states(progress)
      return {
        subject: `stage: import ${description}`,
        intent: id,
        tallies: isNew ? [tally('workflow', 1), ...contents] : [tally('workflow', 0, 1)],
        remark: hasMoved
          ? 'Its stages have changed since. A workflow is imported once, and goes on in Baton.'
          : undefined,
      }
    },
  }
}
