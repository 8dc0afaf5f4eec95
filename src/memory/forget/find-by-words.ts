import { wordsOf } from '../../conversation/places.ts'
import { decodeText } from '../../util/encoding.ts'
import { oneLine } from '../../util/text.ts'
import { type AuditEvent, parseEvent } from '../event.ts'
import { FOUNDING_FILES } from '../format.ts'
import { textId } from '../item-ids.ts'
import { DAY_LOG, isLogPath, isUnder } from '../paths.ts'
import { Eraser, isRendered, isWorkflowState, logsLast } from './eraser.ts'
import { type EventText, isRecord, textsOfEvent } from './event-texts.ts'
import { artifactTarget, isArtifact, nameInWorkflow } from './find-by-id.ts'
import { sessionTombstones } from './items.ts'
import { eraseMessage, spokenLines } from './messages.ts'
import { lineId, messageId, workflowNameId, workflowOfPath } from './part-ids.ts'
import { MIN_PART_LENGTH, type Phrase } from './phrase.ts'
import { PURGED } from './quotes.ts'
import { parseQuietly, sessionOfPath, textsOn } from './session-lines.ts'
import { eventTarget, fieldsTarget, itemTarget, type Target, Targets, titleTarget, tombstonesFor } from './targets.ts'
import { isTombstonePath } from './tombstone.ts'
import { contentsIn, type Scope } from './versions.ts'
import { Wording } from './wording.ts'

/** Other files are rendered from these, or hold nothing that anyone typed into the memory. */
const holdsFacts = (path: string) =>
  !isTombstonePath(path) &&
  !isRendered(path) &&
  !(path in FOUNDING_FILES) &&
  !isWorkflowState(path) &&
  (!workflowOfPath(path) || isLogPath(path) || isArtifact(path))

/** A session file's front matter, headings and notice. Any other line that is no item was written by hand. */
const SESSION_FRAME = /^(?:\w+: |---|#|- |Inferred from the session)/

class Search {
  private readonly found = new Targets()
  /** Texts that were copied from a session, such as its title and its links' requests, by session. */
  private readonly sessionCopies: [session: string, copy: Target][] = []
  /** Copies that carry their record's id. */
  private readonly recordCopies: Target[] = []
  private readonly seenLines = new Set<string>()
  readonly workflowsWithMatches = new Set<string>()

  constructor(private readonly phrase: Phrase) {}

  read(path: string, file: string): void {
    const session = sessionOfPath(path)
    if (session) this.readSession(session, path, file)
    else if (isLogPath(path)) for (const line of file.split('\n')) this.readLogLine(path, line)
    else this.addLines(path, this.phrase.linesIn(file))
  }

  private addLines(path: string, lines: readonly string[]): void {
    const says = lines.filter((line) => line.trim() !== PURGED)
    if (says.length === 0) return
    const tombstones = tombstonesFor(...says.map((line) => lineId(path, line)))
    this.found.add({ kind: 'lines of', id: path, text: oneLine(says.join(' … ')), tombstones, says })
  }

  private addSessionCopy(session: string, kind: string, id: string, text: string): void {
    const tombstones = sessionTombstones(session, [textId(session, text)])
    this.sessionCopies.push([session, { kind, id, text, tombstones, says: [text] }])
  }

  private readSession(name: string, path: string, file: string): void {
    const session = parseQuietly(path, file)
    const lines = file.split('\n')
    const texts = lines.flatMap(textsOn).filter((text) => this.phrase.isIn(text))
    for (const text of new Set(texts)) {
      const items = session?.items.filter((item) => item.text === text) ?? []
      if (session) for (const item of items) this.found.add(itemTarget(session, item))
      if (text === session?.title) this.sessionCopies.push([name, titleTarget(name, text)])
      else if (items.length === 0) this.addSessionCopy(name, 'text of session', name, text)
    }
    this.addLines(
      path,
      lines.filter((line) => !SESSION_FRAME.test(line) && this.phrase.isIn(line)),
    )
  }

  private readLogLine(path: string, line: string): void {
    if (this.seenLines.has(line) || !this.phrase.mayBeIn(line)) return
    this.seenLines.add(line)
    const event = parseEvent(line)
    if (event) this.readEvent(path, event)
    else if (this.phrase.isIn(line)) this.addLines(path, [line])
  }

  private readEvent(path: string, event: AuditEvent): void {
    const whole = isRecord({ ...event }) ? eventTarget(event) : undefined
    if (whole?.says.some((text) => this.phrase.isIn(text))) {
      this.found.add(whole)
      return
    }
    const workflow = workflowOfPath(path)
    const session = !whole && isUnder(path, DAY_LOG) ? event.session : undefined
    const fields: EventText[] = []
    for (const text of textsOfEvent({ ...event }).filter(({ value }) => this.phrase.isIn(value))) {
      const { value, field, copyOf } = text
      // An artifact whose name matches goes whole, with the events that saved it.
      if (workflow && field === 'data.path') continue
      if (copyOf) {
        const tombstones = [{ id: copyOf, session, purged: false }]
        this.recordCopies.push({ kind: 'copy of', id: copyOf, text: value, tombstones, says: [value] })
      } else if (session) this.addSessionCopy(session, `text of ${event.type} event`, event.id, value)
      else fields.push(text)
    }
    if (fields.length > 0) this.found.add(fieldsTarget(event, fields))
    if (fields.length > 0 && workflow) this.workflowsWithMatches.add(workflow)
  }

  /** Copies count as part of what they were copied from, if that was found too. */
  targets(): Target[] {
    const originals = this.found.all()
    const ids = new Set(originals.flatMap(({ tombstones }) => tombstones.map(({ id }) => id)))
    for (const copy of this.recordCopies) if (!ids.has(copy.id)) this.found.add(copy)
    for (const [session, copy] of this.sessionCopies) {
      const item = originals.find(({ tombstones }) => tombstones[0]?.session === session)
      this.found.add(copy, item?.id ?? session)
    }
    return this.found.all()
  }
}

/** A workflow's id has the first words of its description, which may stop in the middle of the phrase. */
function namesPhrase(workflow: string, phrase: Phrase, hasMatches: boolean): boolean {
  const name = workflow.split('-').slice(1, -1).join('-')
  const words = wordsOf(phrase.words.normalize('NFKD').replace(/\p{M}/gu, '')).join('-')
  if (name === 'purged' || words.length < MIN_PART_LENGTH) return false
  const tails = Array.from({ length: name.length - MIN_PART_LENGTH + 1 }, (_, at) => name.slice(at))
  return name.includes(words) || (hasMatches && tails.some((tail) => words.startsWith(tail)))
}

function namesOfWorkflows(scope: Scope, phrase: Phrase, withMatches: ReadonlySet<string>): Target[] {
  const workflows = [...new Set(scope.versions.flatMap(({ path }) => workflowOfPath(path) ?? []))]
  return workflows
    .filter((id) => namesPhrase(id, phrase, withMatches.has(id)))
    .map((id) => ({ kind: 'words in the id', id, text: '', tombstones: tombstonesFor(workflowNameId(id)), says: [] }))
}

/** The commit messages that would still hold the phrase once these targets are purged. */
function messagesLeft(scope: Scope, phrase: Phrase, targets: readonly Target[], files: readonly Content[]): Target[] {
  const linesIn = (message: string) => spokenLines(message).filter((line) => phrase.isIn(line))
  const holders = scope.commits.filter(({ message }) => linesIn(message.toString()).length > 0)
  if (holders.length === 0) return []
  const tombstones = targets.flatMap((target) => target.tombstones)
  const wording = new Wording(tombstones)
  for (const { path, bytes } of files) wording.gather(path, bytes)
  const eraser = new Eraser(tombstones, wording)
  for (const { path, bytes } of files.toSorted((a, b) => logsLast(a.path, b.path))) eraser.erase(path, bytes)
  const sessions = new Set(tombstones.flatMap(({ session }) => session ?? []))
  return holders.flatMap((commit) => {
    const says = linesIn(eraseMessage(eraser, commit, sessions))
    const id = messageId(commit)
    return says[0] ? { kind: 'commit message', id, text: oneLine(says[0]), tombstones: tombstonesFor(id), says } : []
  })
}

interface Content {
  path: string
  bytes: Buffer
}

/** Every text in the scope that holds the phrase, and no more of its record than has to go with it. */
export function findByWords(scope: Scope, phrase: Phrase): Target[] {
  const search = new Search(phrase)
  const matching = new Map<string, Content>()
  for (const { path, bytes } of contentsIn(scope, holdsFacts)) {
    const file = decodeText(bytes)
    if (!phrase.mayBeIn(file)) continue
    search.read(path, file)
    // Versions that have the same matching lines tell the same, so one of them is kept.
    const lines = file.split('\n').filter((line) => phrase.mayBeIn(line))
    matching.set([path, ...lines].join('\n'), { path, bytes })
  }
  const paths = new Set(scope.versions.map(({ path }) => path))
  const artifacts = [...paths].filter((path) => isArtifact(path) && phrase.isIn(nameInWorkflow(path)))
  const targets = [
    ...search.targets().filter(({ id }) => !artifacts.includes(id)),
    ...artifacts.map((path) => artifactTarget(scope, path)),
    // Only a purge changes a workflow's id, because everyone who works on it has to follow.
    ...(scope.commits.length > 0 ? namesOfWorkflows(scope, phrase, search.workflowsWithMatches) : []),
  ]
  return [...targets, ...messagesLeft(scope, phrase, targets, [...matching.values()])]
}
