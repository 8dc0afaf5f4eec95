import { decodeText } from '../../util/encoding.ts'
import { type AuditEvent, parseEvent } from '../event.ts'
import { HANDOVER_OFFERED } from '../handovers.ts'
import { idsOfItem } from '../item-ids.ts'
import { INDEX_LOG, INTENTS, isLogPath, isUnder } from '../paths.ts'
import { MEMORY_LINE_ADDED } from '../recorded.ts'
import { isWorkflowState } from './eraser.ts'
import { isMove, textsOfEvent } from './event-texts.ts'
import { titleId } from './items.ts'
import { fileId, workflowNameId, workflowOfPath } from './part-ids.ts'
import { parseQuietly, sessionOfPath } from './session-lines.ts'
import {
  eventTarget,
  fieldsTarget,
  itemTarget,
  sessionTarget,
  type Target,
  Targets,
  titleTarget,
  tombstonesFor,
} from './targets.ts'
import { contentsIn, type Scope } from './versions.ts'

/** A target, with the id by which it was found. */
export interface IdMatch {
  matched: string
  target: Target
}

const ITEM_ID = /^[0-9a-f]{4,16}$/

/** The events of these logs whose line has the text. */
function eventsIn(scope: Scope, isWanted: (path: string) => boolean, text = ''): (AuditEvent & { path: string })[] {
  const paths = new Map<string, string>()
  for (const { path, bytes } of contentsIn(scope, (each) => isLogPath(each) && isWanted(each))) {
    if (!bytes.includes(text) && !bytes.includes(0)) continue
    for (const line of decodeText(bytes).split('\n')) if (line.includes(text)) paths.set(line, path)
  }
  return [...paths].flatMap(([line, path]) => {
    const event = parseEvent(line)
    return event ? { ...event, path } : []
  })
}

export const isArtifact = (path: string): boolean =>
  isUnder(path, INTENTS) && !isLogPath(path) && !isWorkflowState(path) && !/^[^/]+\/[^/]+\/workflow\.yaml$/.test(path)

export const nameInWorkflow = (path: string): string => path.split('/').slice(2).join('/')

/** The file, with every event that saved it. */
export function artifactTarget(scope: Scope, path: string): Target {
  const name = nameInWorkflow(path)
  const events = eventsIn(scope, (log) => workflowOfPath(log) === workflowOfPath(path))
  const saves = events.filter(({ data }) => data.path === name).map(({ id }) => id)
  return { kind: 'artifact', id: path, text: '', tombstones: tombstonesFor(fileId(path), ...saves), says: [] }
}

function workflowTarget(scope: Scope, id: string): Target {
  const folder = `${INTENTS}/${id}`
  const events = eventsIn(scope, (log) => isUnder(log, folder))
  const text = String(events.find(({ data }) => data.description)?.data.description ?? '')
  const tombstones = tombstonesFor(fileId(folder), workflowNameId(id), ...events.map((event) => event.id))
  return { kind: 'workflow', id, text, tombstones, says: [] }
}

/** A move stays, and loses its words. Those of a workflow's start are in the workflow's id too. */
function moveTarget(event: AuditEvent & { path: string }): Target {
  const target = fieldsTarget(
    event,
    textsOfEvent({ ...event }).filter(({ field }) => field !== 'branch'),
  )
  if (event.data.description) target.tombstones.push(...tombstonesFor(workflowNameId(workflowOfPath(event.path) ?? '')))
  return target
}

function wholeEventTarget(scope: Scope, event: AuditEvent & { path: string }): Target {
  if (isMove({ ...event })) return moveTarget(event)
  const target = eventTarget(event)
  if (event.type !== MEMORY_LINE_ADDED) return target
  const additions = eventsIn(scope, (log) => isUnder(log, INDEX_LOG)).filter(
    ({ type, data }) => type === MEMORY_LINE_ADDED && data.text === event.data.text,
  )
  return { ...target, tombstones: tombstonesFor(...new Set([event.id, ...additions.map(({ id }) => id)])) }
}

function* eventMatches(scope: Scope, start: string): Generator<IdMatch> {
  for (const event of eventsIn(scope, () => true, start)) {
    const ids = [event.id, ...(event.type === HANDOVER_OFFERED ? [String(event.data.name)] : [])]
    const matched = ids.find((id) => id.startsWith(start))
    if (matched) yield { matched, target: wholeEventTarget(scope, event) }
  }
}

function* folderMatches(scope: Scope, start: string): Generator<IdMatch> {
  const paths = [...new Set(scope.versions.map(({ path }) => path))]
  if (isArtifact(start) && paths.includes(start)) yield { matched: start, target: artifactTarget(scope, start) }
  for (const id of new Set(paths.flatMap((path) => workflowOfPath(path) ?? []))) {
    if (id.startsWith(start)) yield { matched: id, target: workflowTarget(scope, id) }
  }
  for (const { path, bytes } of contentsIn(scope, (each) => Boolean(sessionOfPath(each)?.startsWith(start)))) {
    const name = sessionOfPath(path) ?? ''
    const session = parseQuietly(path, decodeText(bytes))
    yield { matched: name, target: sessionTarget({ name, id: session?.id ?? name }, session?.title) }
  }
}

function* itemMatches(scope: Scope, start: string, sessions: readonly string[]): Generator<IdMatch> {
  const isWanted = (name: string | undefined) =>
    name !== undefined && (sessions.length === 0 || sessions.includes(name))
  for (const { path, bytes } of contentsIn(scope, (each) => isWanted(sessionOfPath(each)))) {
    const session = parseQuietly(path, decodeText(bytes))
    if (!session) continue
    const { name, title, items } = session
    if (titleId(name).startsWith(start)) yield { matched: titleId(name), target: titleTarget(name, title) }
    for (const item of items) {
      const matched = idsOfItem(name, item).find((id) => id.startsWith(start))
      if (matched) yield { matched, target: itemTarget(session, item) }
    }
  }
}

/**
 * Everything that has an id which starts like this: sessions, items, events, handovers, workflows and artifacts.
 * Hashing every item is slow, so name the sessions that may hold the item if they are known.
 */
export function findById(scope: Scope, start: string, sessions: readonly string[] = []): IdMatch[] {
  const matches = [...folderMatches(scope, start), ...eventMatches(scope, start)]
  const mayBeItem = ITEM_ID.test(start) && !matches.some(({ matched }) => matched === start)
  return mayBeItem ? [...matches, ...itemMatches(scope, start, sessions)] : matches
}

export function targetsOf(matches: readonly IdMatch[]): Target[] {
  const targets = new Targets()
  for (const { target } of matches) targets.add(target)
  return targets.all()
}
