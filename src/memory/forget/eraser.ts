import { createHash } from 'node:crypto'
import { decodeText } from '../../util/encoding.ts'
import { parseJson } from '../../util/text.ts'
import { textId } from '../item-ids.ts'
import { linesOfLog, logOfLines } from '../merge/logs.ts'
import { DAY_LOG, dayOfPath, INDEX_FILE, INTENTS, isLogPath, isUnder, SESSIONS } from '../paths.ts'
import { AMENDMENT_TYPES } from '../recorded.ts'
import { editTexts, type Fields, isFields, isRecord } from './event-texts.ts'
import { sessionTombstones, tombstonesOfItem } from './items.ts'
import {
  eventOfFieldId,
  fieldId,
  fileId,
  fileIdOfLineId,
  lineId,
  randomPartOfNameId,
  withoutWorkflowNames,
  workflowOfPath,
} from './part-ids.ts'
import { openingsOf, PURGED, quotable, withoutQuotes } from './quotes.ts'
import { ForgottenTexts, parseQuietly, sessionOfPath, withoutTexts } from './session-lines.ts'
import { isTombstonePath, type Tombstone } from './tombstone.ts'
import { Wording } from './wording.ts'

/** The folders that hold the records that an eraser can change. */
export const ERASABLE = ['audit', INTENTS, SESSIONS]

const isDailyLog = (path: string) => path.startsWith('daily/') && dayOfPath(path) !== undefined
export const isRendered = (path: string): boolean => path === INDEX_FILE || isDailyLog(path)
export const isWorkflowState = (path: string): boolean =>
  isUnder(path, INTENTS) && /^[^/]+\/[^/]+\/state\.md$/.test(path)

/** The order in which to erase files. An event names an artifact by its content, so artifacts come before logs. */
export const logsLast = (a: string, b: string): number => Number(isLogPath(a)) - Number(isLogPath(b))

/** A correction is another wording of its item, so it goes with that item or with the session that holds it. */
const amendedBy = ({ type, data }: Fields): unknown[] =>
  AMENDMENT_TYPES.includes(String(type)) && isFields(data) ? [data.target, data.holder, data.aliases].flat() : []

const blobId = (algorithm: string, bytes: Buffer) =>
  createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex')

/**
 * Takes forgotten records, and their copies, out of the memory's files. It goes by tombstones alone, so every clone
 * erases alike. Given the records' wording, as in a purge, it also takes out quotes of them.
 */
export class Eraser {
  /** The events that it removed. */
  readonly removed = new Set<string>()
  /** The events that it changed, and those that point at a forgotten record. */
  readonly touched = new Set<string>()
  /** Tombstones for the items that it removed because they quote a purged text. */
  readonly quotingItems = new Map<string, Tombstone>()
  readonly quotes: string[]
  private readonly ids: Set<string>
  private readonly forgottenTexts: ForgottenTexts
  private readonly sessionsWithItems: Set<string>
  private readonly eventsWithFields: Set<string>
  private readonly filesWithLines: Set<string>
  private readonly hasFiles: boolean
  /** The random parts of the ids of workflows that lose their names. */
  private readonly renamed: string[]
  /** A log or a rendered file that has none of these strings needs no closer look. */
  private readonly clues: string[]
  /** The new blob id of each artifact that it changed, by the old one. */
  private readonly newBlobs = new Map<string, string>()
  /** A history has many versions of each log, with the same lines. */
  private readonly erasedLines = new Map<string, string | undefined>()

  constructor(
    tombstones: readonly Tombstone[],
    readonly wording = new Wording(),
  ) {
    const ids = tombstones.map(({ id }) => id)
    this.ids = new Set(ids)
    this.forgottenTexts = new ForgottenTexts(this.ids)
    this.sessionsWithItems = new Set(tombstones.flatMap(({ session }) => session ?? []))
    this.eventsWithFields = new Set(ids.flatMap((id) => eventOfFieldId(id) ?? []))
    this.filesWithLines = new Set(ids.flatMap((id) => fileIdOfLineId(id) ?? []))
    this.hasFiles = ids.some((id) => id.startsWith('file-'))
    this.renamed = ids.flatMap((id) => randomPartOfNameId(id) ?? [])
    this.quotes = quotable(wording.texts)
    const holders = [...this.sessionsWithItems, ...this.eventsWithFields, ...this.renamed]
    this.clues = [...new Set([...ids, ...holders, ...this.quotes.flatMap(openingsOf)])]
  }

  isForgotten(id: unknown): boolean {
    return typeof id === 'string' && this.ids.has(id)
  }

  get renamesWorkflows(): boolean {
    return this.renamed.length > 0
  }

  /** A path or a text, with the new id of each workflow that lost its name. */
  withNewNames(text: string): string {
    return this.renamesWorkflows ? withoutWorkflowNames(text, (id) => this.ids.has(id)) : text
  }

  /** Whether the file goes whole, whatever it holds. */
  removes(path: string): boolean {
    if (this.isForgotten(sessionOfPath(path))) return true
    return this.hasFiles && [path, `${INTENTS}/${workflowOfPath(path)}`].some((each) => this.ids.has(fileId(each)))
  }

  /** Whether `erase` could change the file. */
  concerns(path: string): boolean {
    if (this.ids.size === 0 || isTombstonePath(path)) return false
    if (this.renamesWorkflows || this.losesLines(path)) return true
    const session = sessionOfPath(path)
    if (session) return this.quotes.length > 0 || this.sessionsWithItems.has(session)
    return isLogPath(path) || isRendered(path) || isWorkflowState(path)
  }

  /** The same buffer if nothing had to go, and undefined if nothing is left. */
  erase(path: string, bytes: Buffer): Buffer | undefined {
    if (!this.concerns(path) || !this.mayHoldAny(path, bytes)) return bytes
    if (isLogPath(path)) return this.eraseLog(path, bytes)
    const text = decodeText(bytes)
    const erased = this.withNewNames(this.eraseText(path, text))
    if (erased === text) return bytes
    if (isDailyLog(path) && !erased.includes('\n- ')) return undefined
    const left = Buffer.from(erased)
    if (isUnder(path, INTENTS) && !isWorkflowState(path)) this.noteNewBlob(bytes, left)
    return left
  }

  private losesLines(path: string): boolean {
    return this.filesWithLines.size > 0 && this.filesWithLines.has(fileId(path))
  }

  private mayHoldAny(path: string, bytes: Buffer): boolean {
    const isUtf16 = bytes.includes(0)
    if (isUtf16 || path === INDEX_FILE || isWorkflowState(path) || this.losesLines(path)) return true
    return this.sessionsWithItems.has(sessionOfPath(path) ?? '') || this.clues.some((clue) => bytes.includes(clue))
  }

  private noteNewBlob(before: Buffer, after: Buffer): void {
    for (const algorithm of ['sha1', 'sha256']) {
      const old = blobId(algorithm, before)
      this.newBlobs.set(old, blobId(algorithm, after))
      this.clues.push(old)
    }
  }

  private eraseText(path: string, file: string): string {
    const blanked = (line: string) => (this.ids.has(lineId(path, line)) ? PURGED : line)
    const text = this.losesLines(path) ? file.replace(/[^\r\n]+/g, blanked) : file
    const session = sessionOfPath(path)
    if (session) return this.eraseSession(session, path, text)
    return isRendered(path) || isWorkflowState(path) ? this.eraseRendered(path, text) : text
  }

  private eraseSession(name: string, path: string, file: string): string {
    const forgotten = this.sessionsWithItems.has(name) ? this.forgottenTexts.inFile(name, path, file) : undefined
    return withoutTexts(file, (text) => {
      if (forgotten?.has(text)) return true
      if (withoutQuotes(text, this.quotes) === text) return false
      const session = parseQuietly(path, file)
      const item = session?.items.find((each) => each.text === text)
      const tombstones =
        session && item ? tombstonesOfItem(session, item) : sessionTombstones(name, [textId(name, text)])
      for (const tombstone of tombstones) this.quotingItems.set(tombstone.id, { ...tombstone, purged: true })
      return true
    })
  }

  /** These files' formats tie a text to its record, so even one that is too short to count as a quote goes. */
  private eraseRendered(path: string, file: string): string {
    const texts = [...this.wording.texts]
    const lines = file.split('\n').flatMap((line) => {
      if (isWorkflowState(path)) return line.startsWith('> ') && texts.includes(line.slice(2)) ? `> ${PURGED}` : line
      if (path === INDEX_FILE) return texts.some((text) => line.startsWith(`- ${text} (`)) ? [] : line
      const [label = '', name, id] = /^.*?, (?:session \[([\w.-]+)\]\(.*?\)|[a-z]+ ([\w.-]+)): /.exec(line) ?? []
      if (this.isForgotten(name ?? id)) return []
      return this.isForgottenText(name, line.slice(label.length)) ? label + PURGED : line
    })
    return withoutQuotes(lines.join('\n'), this.quotes)
  }

  private isForgottenText(session: unknown, text: unknown): boolean {
    if (typeof session !== 'string' || typeof text !== 'string') return false
    return this.sessionsWithItems.has(session) && this.forgottenTexts.isWithin(session, text)
  }

  private eraseLog(path: string, bytes: Buffer): Buffer | undefined {
    const lines = linesOfLog(bytes)
    const erased = lines.flatMap((line) => {
      if (!this.erasedLines.has(line)) this.erasedLines.set(line, this.eraseLine(path, line))
      return this.erasedLines.get(line) ?? []
    })
    if (lines.every((line, at) => line === erased[at])) return bytes
    return erased.length > 0 ? logOfLines(erased) : undefined
  }

  private eraseLine(path: string, line: string): string | undefined {
    const text = Buffer.from(line, 'latin1').toString()
    if (this.losesLines(path) && this.ids.has(lineId(path, text))) return undefined
    if (!this.clues.some((clue) => text.includes(clue))) return line
    const event = parseJson(text)
    if (!isFields(event)) return withoutQuotes(text, this.quotes) === text ? line : undefined

    // What someone wrote on purpose outlives the session in which they wrote it.
    const isOwn = isRecord(event) || isUnder(path, INTENTS)
    const session = !isOwn && isUnder(path, DAY_LOG) ? event.session : undefined
    if ([event.id, session, ...amendedBy(event)].some((id) => this.isForgotten(id))) {
      this.removed.add(String(event.id))
      return undefined
    }
    const named = isOwn ? [] : [...this.wording.sessions].filter(([name]) => text.includes(name))
    const quotes = [...quotable(named.flatMap(([, said]) => [...said])), ...this.quotes]
    const erased = JSON.stringify(this.eraseEvent(event, session, quotes))
    const isSame = erased === JSON.stringify(event)
    if (!isSame || (isFields(event.data) && this.isForgotten(event.data.target))) this.touched.add(String(event.id))
    return isSame ? line : Buffer.from(erased).toString('latin1')
  }

  /** `session` is set if the event's texts were copied from that session. */
  private eraseEvent(event: Fields, session: unknown, quotes: readonly string[]): Fields {
    let unmarkedEdits = 0
    const id = String(event.id)
    const edited = editTexts(event, {
      keepsCopy: (copy) => {
        if (this.isForgotten(copy.id)) return false
        const holdsForgotten = copy.inferred === true && this.isForgottenText(session, copy.text)
        if (holdsForgotten) unmarkedEdits++
        return !holdsForgotten
      },
      text: (value, field, copyOf) => {
        const isNamed = this.eventsWithFields.has(id) && this.ids.has(fieldId(id, field))
        return isNamed || (!copyOf && this.isForgottenText(session, value)) ? PURGED : withoutQuotes(value, quotes)
      },
    })
    if (!isFields(edited.data)) return edited
    const renamed = this.withNewNames(JSON.stringify(edited.data))
    if (renamed !== JSON.stringify(edited.data)) unmarkedEdits++
    const data: Fields = JSON.parse(renamed)
    for (const [key, value] of Object.entries(data)) {
      const blob = typeof value === 'string' && this.newBlobs.get(value)
      if (!blob) continue
      data[key] = blob
      unmarkedEdits++
    }
    // Of two versions of an event, a merge keeps the one with more marks. So every edit has to leave one.
    if (unmarkedEdits > 0) data.erased = `${data.erased ?? ''}${PURGED.repeat(unmarkedEdits)}`
    return { ...edited, data }
  }
}
