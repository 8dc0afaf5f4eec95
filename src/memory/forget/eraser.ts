import { decodeText } from '../../util/encoding.ts'
import { parseJson } from '../../util/text.ts'
import { textId } from '../item-ids.ts'
import { linesOfLog, logOfLines } from '../merge/logs.ts'
import { DAY_LOG, dayOfPath, INDEX_FILE, INTENTS, isLogPath, isUnder, SESSIONS } from '../paths.ts'
import { DECISION_RECORDED, DIARY_ENTRY, FACT_ADDED } from '../records.ts'
import { openingsOf, quotable, withoutQuotes } from './quotes.ts'
import { dropItems } from './session-lines.ts'
import type { Tombstone } from './tombstone.ts'
import { sessionOfPath, Wording } from './wording.ts'

type Fields = Record<string, unknown>
const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null

/** Someone wrote these on purpose, so they outlive the session in which that happened. */
export const OWN_RECORDS: unknown[] = [FACT_ADDED, DIARY_ENTRY, DECISION_RECORDED]

/** The folders that hold the facts that it can change. */
export const ERASABLE = ['audit', INTENTS, SESSIONS]

const MAX_DEPTH = 32

const isDailyLog = (path: string) => path.startsWith('daily/') && dayOfPath(path) !== undefined
export const isRendered = (path: string): boolean => path === INDEX_FILE || isDailyLog(path)
const isWorkflowState = (path: string) => isUnder(path, INTENTS) && /^[^/]+\/[^/]+\/state\.md$/.test(path)

/**
 * Takes forgotten records, and the copies that carry their ids, out of the memory's files.
 * Given their wording, as in a purge, it also takes out quotes.
 */
export class Eraser {
  /** The events that it removed, and those that it changed or that point at a forgotten record. */
  readonly removed = new Set<string>()
  readonly touched = new Set<string>()
  /** The items that it removed for quoting. */
  readonly quotingItems = new Map<string, Tombstone>()
  readonly quotes: string[]
  private readonly ids: Set<string>
  private readonly sessionsWithItems: Set<string>
  private readonly signs: string[]
  /** A history has many versions of each log, with the same lines. */
  private readonly erasedLines = new Map<string, string | undefined>()

  constructor(
    tombstones: readonly Tombstone[],
    readonly wording = new Wording(),
  ) {
    this.ids = new Set(tombstones.map(({ id }) => id))
    this.sessionsWithItems = new Set(tombstones.flatMap(({ session }) => session ?? []))
    this.quotes = quotable(wording.texts)
    this.signs = [...new Set([...this.ids, ...this.quotes.flatMap(openingsOf)])]
  }

  isForgotten(id: unknown): boolean {
    return typeof id === 'string' && this.ids.has(id)
  }

  /** Whether the file goes whole, whatever it holds. */
  removes(path: string): boolean {
    return this.isForgotten(sessionOfPath(path))
  }

  /** Whether `erase` could change the file. An artifact is never changed: events name it by its content. */
  concerns(path: string): boolean {
    const session = sessionOfPath(path)
    if (session) return this.quotes.length > 0 || this.sessionsWithItems.has(session)
    return this.ids.size > 0 && (isLogPath(path) || isRendered(path) || isWorkflowState(path))
  }

  /** The same buffer if nothing had to go, and undefined if nothing is left. */
  erase(path: string, bytes: Buffer): Buffer | undefined {
    const session = sessionOfPath(path)
    const mustBeRead = path === INDEX_FILE || this.sessionsWithItems.has(session ?? '') || bytes.includes(0)
    if (!this.concerns(path) || !(mustBeRead || this.signs.some((sign) => bytes.includes(sign)))) return bytes
    if (isLogPath(path)) return this.eraseLog(path, bytes)
    const text = decodeText(bytes)
    const erased = session ? this.eraseItems(session, text) : this.eraseRendered(path, text)
    if (erased === text) return bytes
    return isDailyLog(path) && !erased.includes('\n- ') ? undefined : Buffer.from(erased)
  }

  private eraseItems(session: string, file: string): string {
    return dropItems(file, (text) => {
      const id = textId(session, text)
      if (this.ids.has(id)) return true
      if (withoutQuotes(text, this.quotes) === text) return false
      this.quotingItems.set(id, { id, session, purged: true })
      return true
    })
  }

  private eraseRendered(path: string, file: string): string {
    const facts = path === INDEX_FILE ? [...this.wording.texts] : []
    const isCopy = (line: string) =>
      facts.some((text) => line.startsWith(`- ${text} (`)) ||
      this.isForgotten(/, (?:session \[|decision |diary )([\w.-]+)/.exec(line)?.[1])
    const kept = file.split('\n').filter((line) => !isCopy(line))
    return withoutQuotes(kept.join('\n'), this.quotes)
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
    if (!this.signs.some((sign) => text.includes(sign))) return line
    const event = parseJson(text)
    if (!isFields(event)) return withoutQuotes(text, this.quotes) === text ? line : undefined

    const isOwn = OWN_RECORDS.includes(event.type) || isUnder(path, INTENTS)
    if (this.isForgotten(event.id) || (!isOwn && isUnder(path, DAY_LOG) && this.isForgotten(event.session))) {
      this.removed.add(String(event.id))
      return undefined
    }
    const named = isOwn ? [] : [...this.wording.sessions].filter(([name]) => text.includes(name))
    const data = this.eraseValue(event.data, [...quotable(named.flatMap(([, said]) => [...said])), ...this.quotes])
    const isSame = JSON.stringify(data) === JSON.stringify(event.data)
    if (!isSame || (isFields(data) && this.isForgotten(data.target))) this.touched.add(String(event.id))
    return isSame ? line : Buffer.from(JSON.stringify({ ...event, data })).toString('latin1')
  }

  /** A list in an event, such as a link's decisions, holds copies as `{id, …}`. */
  private eraseValue(value: unknown, quotes: readonly string[], depth = 0): unknown {
    if (typeof value === 'string') return withoutQuotes(value, quotes)
    if (!isFields(value) || depth > MAX_DEPTH) return value
    const erase = (inner: unknown) => this.eraseValue(inner, quotes, depth + 1)
    if (Array.isArray(value)) return value.filter((copy) => !(isFields(copy) && this.isForgotten(copy.id))).map(erase)
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, erase(inner)]))
  }
}
