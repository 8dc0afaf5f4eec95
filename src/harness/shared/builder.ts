import { type ChangedLines, fingerprintOf } from '../../conversation/fingerprint.ts'
import type { Conversation, Entry, Turn, Usage } from '../../conversation/turn.ts'
import type { ReadOptions } from '../harness.ts'
import { MAX_SIZE, thin } from './bounds.ts'
import { type Call, commitEntries, entriesOfCall, type OpenCall, type Outcome, openedCall } from './calls.ts'
import { cleanEntry, cleanText, MAX_LENGTH, remembering } from './clean.ts'
import { commandOfOwnTool, withOwnWords } from './injected.ts'
import { nativePath } from './places.ts'
import { entrySize, type Pool, poolOf, poolSizes } from './sizes.ts'

const MAX_OPEN_CALLS = 64
const MAX_REPORTS_REMEMBERED = 50

export interface BuilderState {
  nextTurn: number
  calls: OpenCall[]
  /** How many of the last turns `finish` added. They are removed when reading resumes. */
  unsettled: number
  /** Fingerprints of the latest reports. An agent may record one report in several ways. */
  reports: number[]
  /** How many bytes of each recent subagent's file were read. */
  subagentOffsets: { path: string; offset: number }[]
}

export interface Built {
  conversation: Conversation
  state: BuilderState
}

const DETAILS = ['id', 'cwd', 'branch', 'title', 'forkedFrom', 'model'] as const
export type Details = Pick<Conversation, (typeof DETAILS)[number]>

/** Collects any agent's entries into turns: redacted, clipped and, unless `whole`, bounded in size. */
export class ConversationBuilder {
  readonly conversation: Conversation
  private readonly options: ReadOptions
  private readonly state: BuilderState
  private readonly described: Details = {}
  private sizes: Record<Pool, number>
  private now: string | undefined
  /** Set while a subagent's records are read. */
  private subagent: { lastReply?: string } | undefined

  constructor(options: ReadOptions, resumed?: Built) {
    this.options = { ...options, redact: remembering(options.redact) }
    this.conversation = resumed?.conversation ?? { records: 0, unreadable: 0, turns: [] }
    this.state = resumed?.state ?? { nextTurn: 1, calls: [], unsettled: 0, reports: [], subagentOffsets: [] }
    this.conversation.turns.length -= this.state.unsettled
    this.sizes = poolSizes(this.conversation.turns)
  }

  /** The number that the next prompt's turn will have. */
  get nextTurn(): number {
    return this.state.nextTurn
  }

  get skipsLines(): boolean {
    return this.options.skipsLines ?? false
  }

  get subagentOffsets(): BuilderState['subagentOffsets'] {
    return this.state.subagentOffsets
  }

  /** Redacts and clips a text, so that a parser may keep it in its saved state. */
  clean(text: string, limit = MAX_LENGTH.prose): string {
    return cleanText(this.options, text, limit)
  }

  countRecord(readable: boolean): void {
    this.conversation.records++
    if (!readable) this.conversation.unreadable++
  }

  /** A later detail replaces an earlier one, except that `cwd` stays the folder that the session started in. */
  describe(details: Details): void {
    if (this.subagent) return
    for (const key of DETAILS) {
      const value = details[key]
      if (!value || value === this.described[key] || (key === 'cwd' && this.conversation.cwd)) continue
      this.described[key] = value
      // Ids and the folder are compared with others, so they are not redacted.
      const isText = key === 'title' || key === 'branch' || key === 'model'
      const exact = key === 'cwd' ? nativePath(value) : value
      this.conversation[key] = isText ? this.clean(value, MAX_LENGTH.line) : exact.slice(0, MAX_LENGTH.message)
    }
  }

  /** Undefined says that a person has taken the session over. */
  setAutomation(automation: Conversation['automation']): void {
    if (this.subagent) return
    if (automation) this.conversation.automation = automation
    else delete this.conversation.automation
  }

  /** Sets the ISO time of the entries that follow. Call it for every record that may add one. */
  at(time: string | undefined): void {
    this.now = time
    if (time) this.conversation.startedAt ??= time
  }

  addUsage(usage: Usage): void {
    if (this.subagent) return
    this.conversation.usage ??= { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
    for (const key of ['input', 'output', 'cacheRead', 'cacheWrite'] as const) {
      this.conversation.usage[key] += usage[key]
    }
  }

  /** A prompt opens a turn. Blank texts, repeats and Baton's own words are left out. */
  add(entry: Entry): void {
    if (!this.subagent || entry.kind === 'commit') this.append(cleanEntry(this.options, withOwnWords(entry)))
    else if (entry.kind === 'reply' && entry.text.trim()) this.subagent.lastReply = entry.text
  }

  /** Adds a subagent's final report, once. One that is as short as "Done." is left out. */
  addReport(text: string | undefined): void {
    const { reports } = this.state
    const fingerprint = fingerprintOf(text ?? '')
    if (!text || fingerprint === undefined || this.subagent || reports.includes(fingerprint)) return
    if (reports.push(fingerprint) > MAX_REPORTS_REMEMBERED) reports.shift()
    this.add({ kind: 'report', text })
  }

  /** Adds a call that reads the memory over MCP as Baton's command, so that its retelling is not distilled. */
  addIfOwnTool(...nameParts: unknown[]): void {
    const command = commandOfOwnTool(...nameParts)
    if (command) this.add({ kind: 'command', command })
  }

  /**
   * While `read` runs, only edits and commits are added. Returns the last reply that was left out.
   * A subagent's own subagents are not followed, since agents that message each other would form a circle.
   */
  asSubagent(read: () => void): string | undefined {
    if (this.subagent) return undefined
    const [{ calls }, now] = [this.state, this.now]
    this.state.calls = []
    this.subagent = {}
    read()
    const { lastReply } = this.subagent
    this.subagent = undefined
    this.state.calls = calls
    this.now = now
    return lastReply
  }

  /** Notes a call that edits files or runs a shell command. It adds nothing until it is closed. */
  openCall(id: string, given: Call): void {
    const { calls } = this.state
    const call = this.subagent ? { ...given, isSubagents: true } : given
    const opened = openedCall(call, this.conversation.cwd, (text, limit) => this.clean(text, limit))
    if (!opened.command && opened.changes.length === 0) return
    if (calls.push({ id, time: this.now, ...opened }) > MAX_OPEN_CALLS) calls.shift()
  }

  isOpen(id: string): boolean {
    return this.openCallOf(id) !== undefined
  }

  /** Whether `closeCall` needs more than the outcome. */
  needsOutput(id: string): boolean {
    return this.state.calls.some((call) => call.id === id && call.messages?.length)
  }

  /**
   * Gives an open edit of one file the lines of its result's diff. They are better than those of its arguments,
   * which may hold parts of lines, or a whole file of which little changed.
   */
  correctLines(id: string, linesOfResult: () => ChangedLines | undefined): void {
    const call = this.skipsLines ? undefined : this.openCallOf(id)
    const [change, another] = call && !call.messages ? call.changes : []
    if (change && !another) change.lines = linesOfResult() ?? change.lines
  }

  /** Adds what the call did, if it was opened. The output is searched for commits and not kept. */
  closeCall(id: string, outcome: Outcome, output = ''): void {
    const index = this.state.calls.findIndex((call) => call.id === id)
    const [call] = index < 0 ? [] : this.state.calls.splice(index, 1)
    if (!call || outcome === 'not-run') return
    // A result that was skimmed has no time of its own.
    this.now ??= call.time
    for (const entry of entriesOfCall(call, outcome)) this.append(entry)
    for (const commit of commitEntries(call, output, outcome === 'failed')) this.add(commit)
  }

  /** For a record that holds both a call and its result. */
  addCall(call: Call, outcome: Outcome, output = ''): void {
    this.openCall('', call)
    this.closeCall('', outcome, output)
  }

  /** Adds a command that runs on, with its outcome unknown. The call stays open, and can be closed as `laterId`. */
  leaveRunning(id: string, laterId: string, output: string): void {
    const call = this.openCallOf(id)
    if (!call) return
    call.id = laterId
    // An edit counts only once it is done.
    if (!call.messages) return
    for (const entry of entriesOfCall(call, 'unknown')) this.append(entry)
    const made = commitEntries(call, output, false).filter(({ sha }) => sha)
    for (const commit of made) this.add(commit)
    Object.assign(call, { isRunning: true, changes: [], messages: call.messages.slice(made.length) })
  }

  /** Drops the turn with this number and all after it. */
  rewind(turnNumber: number): void {
    if (this.subagent) return
    this.conversation.turns = this.conversation.turns.filter((turn) => turn.number < turnNumber)
    this.sizes = poolSizes(this.conversation.turns)
  }

  /** `unsettled` entries are those that later records may change. Each gets a temporary turn at the end. */
  finish(unsettled: readonly Entry[] = []): Built {
    const { conversation, state } = this
    const entries = unsettled
      .map((entry) => cleanEntry(this.options, withOwnWords(entry)))
      .filter((entry) => !isBlank(entry))
    for (const [index, entry] of entries.entries())
      conversation.turns.push({ number: state.nextTurn + index, entries: [entry] })
    state.unsettled = entries.length
    return { conversation, state }
  }

  private openCallOf(id: string): OpenCall | undefined {
    return this.state.calls.find((call) => call.id === id)
  }

  private append(entry: Entry): void {
    if (isBlank(entry)) return
    const pool = poolOf(entry)
    const turn = (entry.kind !== 'prompt' && this.conversation.turns.at(-1)) || this.openTurn()
    const replaced = turn.entries.length > 0 ? replacedBy(entry, turn.entries) : -1
    for (const old of replaced < 0 ? [] : turn.entries.splice(replaced, 1)) this.sizes[pool] -= entrySize(old)
    turn.entries.push(entry)
    if (this.now) {
      turn.startedAt ??= this.now
      turn.endedAt = later(turn.endedAt, this.now)
      this.conversation.endedAt = later(this.conversation.endedAt, this.now)
    }
    this.sizes[pool] += entrySize(entry)
    if (this.sizes[pool] > MAX_SIZE[pool] && !this.options.whole) {
      this.conversation.turns = thin(this.conversation.turns, pool)
      this.sizes = poolSizes(this.conversation.turns)
    }
  }

  private openTurn(): Turn {
    const turn = { number: this.state.nextTurn++, entries: [] }
    this.conversation.turns.push(turn)
    return turn
  }
}

const isBlank = (entry: Entry): boolean => 'text' in entry && entry.text === ''

/** The index of the entry in this turn that a new one makes needless, or -1. */
function replacedBy(entry: Entry, entries: readonly Entry[]): number {
  if (entry.kind === 'todos') return entries.findLastIndex((old) => old.kind === 'todos')
  if (entry.kind === 'plan') return entries.findLastIndex((old) => old.kind === 'plan' && old.text === entry.text)
  const last = entries.at(-1)
  const repeatsEdit =
    entry.kind === 'edit' &&
    last?.kind === 'edit' &&
    last.path === entry.path &&
    !last.added &&
    !last.removed &&
    !last.short
  const addsSummary = entry.kind === 'compaction' && entry.summary && last?.kind === 'compaction' && !last.summary
  return repeatsEdit || addsSummary ? entries.length - 1 : -1
}

const later = (known: string | undefined, time: string): string => (known && known > time ? known : time)
