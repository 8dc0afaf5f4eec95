import type { Conversation, Entry, Turn, Usage } from '../../conversation/turn.ts'
import type { ReadOptions } from '../harness.ts'
import type { FileChange } from './changes.ts'
import { cleanEntry, cleanText, LONGEST, remembering } from './clean.ts'
import { commitMessagesIn, commitsMade } from './commits.ts'
import { withoutLoadedContext } from './launch.ts'
import { nativePath, resolvedPath } from './places.ts'
import { entrySize, MOST_SIZE, sizeOf, thin } from './thin.ts'

const MOST_OPEN_CALLS = 64
const MOST_COMMITS_PER_CALL = 20

/** `cwd` is where the call ran, if that may differ from where the session started. */
type Call = ({ changes: FileChange[] } | { command: string; isBackground?: boolean }) & { cwd?: string }
export type Outcome = 'succeeded' | 'failed' | 'not-run' | 'unknown'

/** A tool call that waits for its result. Its texts are already redacted. */
interface OpenCall {
  id: string
  time?: string
  paths?: string[]
  command?: string
  /** One for each `git commit` in the command; empty where the command does not spell it out. */
  messages?: string[]
  /** Its result says only that it was started. */
  isBackground?: boolean
  /** It was already added, with its outcome unknown. */
  isRunning?: boolean
}

export interface BuilderState {
  nextTurn: number
  calls: OpenCall[]
  /** How many of the last turns `finish` added. They are removed when reading resumes. */
  unsettled: number
}

export interface Built {
  conversation: Conversation
  state: BuilderState
}

const DETAILS = ['id', 'cwd', 'branch', 'title', 'forkedFrom'] as const
export type Details = Pick<Conversation, (typeof DETAILS)[number]>

/** Collects any agent's entries into turns: redacted, clipped and, unless `whole`, bounded in size. */
export class ConversationBuilder {
  readonly conversation: Conversation
  private readonly options: ReadOptions
  private readonly state: BuilderState
  private readonly described: Details = {}
  private size: number
  private now: string | undefined

  constructor(options: ReadOptions, resumed?: Built) {
    this.options = { ...options, redact: remembering(options.redact) }
    this.conversation = resumed?.conversation ?? { records: 0, unreadable: 0, turns: [] }
    this.state = resumed?.state ?? { nextTurn: 1, calls: [], unsettled: 0 }
    this.conversation.turns.length -= this.state.unsettled
    this.size = sizeOf(this.conversation.turns)
  }

  /** The number that the next prompt's turn will have. */
  get nextTurn(): number {
    return this.state.nextTurn
  }

  /** Redacts and clips a text, so that a parser may keep it in its saved state. */
  clean(text: string, limit = LONGEST.prose): string {
    return cleanText(this.options, text, limit)
  }

  countRecord(readable: boolean): void {
    this.conversation.records++
    if (!readable) this.conversation.unreadable++
  }

  /** A later detail replaces an earlier one, except that `cwd` stays the folder that the session started in. */
  describe(details: Details): void {
    for (const key of DETAILS) {
      const value = key === 'cwd' && details.cwd ? nativePath(details.cwd) : details[key]
      if (!value || value === this.described[key] || (key === 'cwd' && this.conversation.cwd)) continue
      this.described[key] = value
      // Ids and the folder are compared with others, so they must stay as they are.
      const isText = key === 'title' || key === 'branch'
      this.conversation[key] = isText ? this.clean(value, LONGEST.line) : value.slice(0, LONGEST.message)
    }
  }

  /** Sets the ISO time of the entries that follow. Call it for every record that may add one. */
  at(time: string | undefined): void {
    this.now = time
    if (time) this.conversation.startedAt ??= time
  }

  addUsage(usage: Usage): void {
    this.conversation.usage ??= { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
    for (const key of ['input', 'output', 'cacheRead', 'cacheWrite'] as const) {
      this.conversation.usage[key] += usage[key]
    }
  }

  /** A prompt opens a turn. Blank texts and repeats are left out. */
  add(entry: Entry): void {
    this.append(cleanEntry(this.options, withoutLoadedContext(entry)))
  }

  /** Notes a call that edits files or runs a shell command. It adds nothing until it is closed. */
  openCall(id: string, call: Call): void {
    const { calls } = this.state
    if ('command' in call) {
      const found = commitMessagesIn(call.command).slice(0, MOST_COMMITS_PER_CALL)
      const messages = found.map((message) => this.clean(message, LONGEST.message))
      calls.push({
        id,
        time: this.now,
        command: this.clean(call.command, LONGEST.line),
        messages,
        isBackground: call.isBackground,
      })
    } else {
      const cwd = call.cwd ? resolvedPath(this.conversation.cwd, call.cwd) : this.conversation.cwd
      const absolute = call.changes.map(({ path }) => resolvedPath(cwd, path))
      calls.push({ id, time: this.now, paths: absolute.map((path) => this.clean(path, LONGEST.line)) })
    }
    if (calls.length > MOST_OPEN_CALLS) calls.shift()
  }

  /** Whether `closeCall` needs more than the outcome. */
  needsOutput(id: string): boolean {
    return this.state.calls.some((call) => call.id === id && call.messages?.length)
  }

  /** Adds what the call did, if it was opened. The output is searched for commits and not kept. */
  closeCall(id: string, outcome: Outcome, output = ''): void {
    const index = this.state.calls.findIndex((call) => call.id === id)
    const [call] = index < 0 ? [] : this.state.calls.splice(index, 1)
    if (!call || outcome === 'not-run') return
    const failed = outcome === 'failed'
    // A result that was skimmed has no time of its own.
    this.now ??= call.time
    if (!failed) for (const path of call.paths ?? []) this.append({ kind: 'edit', path })
    const isKnown = failed || (outcome === 'succeeded' && !call.isBackground)
    if (call.command && (isKnown || !call.isRunning))
      this.append({ kind: 'command', command: call.command, ...(isKnown ? { failed } : {}) })
    for (const commit of commitsMade(call.messages ?? [], output, failed)) this.add({ kind: 'commit', ...commit })
  }

  /** For a record that holds both a call and its result. */
  addCall(call: Call, outcome: Outcome, output = ''): void {
    this.openCall('', call)
    this.closeCall('', outcome, output)
  }

  /** Adds a command that runs on, with its outcome unknown. The call stays open, and can be closed as `laterId`. */
  leaveRunning(id: string, laterId: string, output: string): void {
    const call = this.state.calls.find((open) => open.id === id)
    if (!call) return
    if (call.command && !call.isRunning) this.append({ kind: 'command', command: call.command })
    const made = commitsMade(call.messages ?? [], output, false).filter(({ sha }) => sha)
    for (const commit of made) this.add({ kind: 'commit', ...commit })
    Object.assign(call, { id: laterId, isRunning: true, messages: call.messages?.slice(made.length) })
  }

  isOpen(id: string): boolean {
    return this.state.calls.some((call) => call.id === id)
  }

  /** Drops the turn with this number and all after it. */
  rewind(turnNumber: number): void {
    this.conversation.turns = this.conversation.turns.filter((turn) => turn.number < turnNumber)
    this.size = sizeOf(this.conversation.turns)
  }

  /** `unsettled` entries are those that later records may change. Each gets a temporary turn at the end. */
  finish(unsettled: readonly Entry[] = []): Built {
    const { conversation, state } = this
    for (const [index, entry] of unsettled.entries()) {
      conversation.turns.push({ number: state.nextTurn + index, entries: [cleanEntry(this.options, entry)] })
    }
    state.unsettled = unsettled.length
    return { conversation, state }
  }

  private append(entry: Entry): void {
    if ('text' in entry && entry.text === '') return
    const turn = (entry.kind !== 'prompt' && this.conversation.turns.at(-1)) || this.openTurn()
    const replaced = turn.entries.length > 0 ? replacedBy(entry, turn.entries) : -1
    for (const old of replaced < 0 ? [] : turn.entries.splice(replaced, 1)) this.size -= entrySize(old)
    turn.entries.push(entry)
    if (this.now) {
      turn.startedAt ??= this.now
      turn.endedAt = later(turn.endedAt, this.now)
      this.conversation.endedAt = later(this.conversation.endedAt, this.now)
    }
    this.size += entrySize(entry)
    if (this.size > MOST_SIZE && !this.options.whole) {
      this.conversation.turns = thin(this.conversation.turns)
      this.size = sizeOf(this.conversation.turns)
    }
  }

  private openTurn(): Turn {
    const turn = { number: this.state.nextTurn++, entries: [] }
    this.conversation.turns.push(turn)
    return turn
  }
}

/** The index of the entry in this turn that a new one makes needless, or -1. */
function replacedBy(entry: Entry, entries: readonly Entry[]): number {
  if (entry.kind === 'todos') return entries.findLastIndex((old) => old.kind === 'todos')
  if (entry.kind === 'plan') return entries.findLastIndex((old) => old.kind === 'plan' && old.text === entry.text)
  const last = entries.at(-1)
  const repeatsEdit = entry.kind === 'edit' && last?.kind === 'edit' && last.path === entry.path
  const addsSummary = entry.kind === 'compaction' && entry.summary && last?.kind === 'compaction' && !last.summary
  return repeatsEdit || addsSummary ? entries.length - 1 : -1
}

const later = (known: string | undefined, time: string): string => (known && known > time ? known : time)
