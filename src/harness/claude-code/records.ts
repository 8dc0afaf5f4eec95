import type { Entry } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { type Fields, fieldsOf, isFields, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { recordsOf, sizeOfFile, unreadLines } from '../shared/subagents.ts'
import { withoutTag } from '../shared/tags.ts'
import { compactionSummary, isMachineText, promptEntries, withoutInjections } from './prompts.ts'
import { PromptQueue, type QueueState } from './queue.ts'
import { skimLine, skimPatch } from './skim.ts'
import { type Finished, finishedSubagent, notifiedIn, subagentFile } from './subagents.ts'
import { linesOfPatch, type ToolState, Tools } from './tools.ts'
import { type CountedUsage, newUsage } from './usage.ts'

const MAX_BRANCH_POINTS = 300
const BOOKKEEPING =
  /^(summary|pr-link|tag|mode|permission-mode|last-prompt|atis-latch|call-started|tools-used|cost-state|worktree-state|content-replacement|(api-request|file-history|agent|attribution)[\w-]*)$/

interface State {
  queue: QueueState
  tools: ToolState
  /** The parent record of each recent prompt, by which a rewind is recognised. */
  branchPoints: { parent: string; uuid: string; turn: number }[]
  counted: CountedUsage
  /** The file is a subagent's own, so its side chain is the conversation. */
  isSubagent?: boolean
  isLinked?: boolean
  hasOwnTitle?: boolean
  /** A person typed at least one of its prompts. */
  isAttended?: boolean
}

/** `sdk-cli` is `claude -p`. The editors' extensions and the desktop app have entry points of their own. */
const HEADLESS_ENTRY = /^(sdk-|mcp$|.*github-action$)/

/** The program names a fork after its parent's first prompt, which says nothing of the fork's own work. */
const FORK_TITLE = / \((?:Branch|Fork)(?: \d+)?\)$/

const isFromPerson = ({ origin, isMeta, promptSource }: Fields): boolean =>
  !isMeta && promptSource !== 'system' && (fieldsOf(origin).kind ?? 'human') === 'human'

/** Reads records in file order, by allow-list. Following parent links back would lose prompts and results. */
class ClaudeParser implements RecordParser {
  private readonly queue: PromptQueue
  private readonly tools: Tools

  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: State,
    private readonly path: string,
  ) {
    this.queue = new PromptQueue(builder, state.queue)
    this.tools = new Tools(builder, state.tools)
  }

  skim(line: Buffer): boolean {
    const skimmed = skimLine(line)
    if (skimmed?.kind === 'subagent-result') return !this.builder.isOpen(skimmed.callId)
    if (skimmed?.kind !== 'success') return skimmed !== undefined
    if (this.tools.needsResult(skimmed.callId)) return false
    this.builder.at(undefined)
    this.builder.correctLines(skimmed.callId, () => linesOfPatch(skimPatch(line)))
    this.builder.closeCall(skimmed.callId, 'succeeded')
    return true
  }

  isRecord = (value: Fields): boolean => 'parentUuid' in value || value.type === 'queue-operation'

  unsettled = (): Entry[] => this.queue.undelivered()

  take(record: Fields): boolean {
    switch (record.type) {
      case 'user':
      case 'assistant':
        return this.takeMessage(record)
      case 'system':
        this.takeSystem(record)
        return true
      case 'progress':
        this.takeProgress(record)
        return true
      case 'attachment': {
        const attachment = fieldsOf(record.attachment)
        if (attachment.type === 'queued_command') this.takeSubagent(finishedSubagent(attachment), record)
        const isPrompt = attachment.type === 'queued_command' && (attachment.commandMode ?? 'prompt') === 'prompt'
        if (!isPrompt || !isFromPerson(attachment)) return true
        this.builder.at(timeOf(record.timestamp))
        this.queue.attach(textsOf(attachment.prompt).join('\n'))
        return true
      }
      case 'queue-operation':
        this.builder.at(timeOf(record.timestamp))
        this.queue.operate(record.operation, textsOf(record.content).join('\n'))
        if (record.operation === 'enqueue') this.takeSubagent(notifiedIn(stringOf(record.content) ?? ''), record)
        return true
      case 'custom-title':
        if (FORK_TITLE.test(stringOf(record.customTitle) ?? '')) return true
        this.state.hasOwnTitle = true
        this.builder.describe({ title: stringOf(record.customTitle) })
        return true
      case 'ai-title':
        if (!this.state.hasOwnTitle) this.builder.describe({ title: stringOf(record.aiTitle) })
        return true
      default:
        return BOOKKEEPING.test(stringOf(record.type) ?? '')
    }
  }

  private takeMessage(record: Fields): boolean {
    const message = fieldsOf(record.message)
    const { content } = message
    if (typeof content !== 'string' && !Array.isArray(content)) return false
    const blocks = listOf(content).filter(isFields)
    const results = blocks.filter((block) => block.type === 'tool_result')
    if (results.length > 0) this.takeResults(record, results)
    if (record.type === 'user') this.takeSubagent(finishedSubagent(record), record)
    const texts = textsOf(content)
    if (results.length > 0 && texts.length === 0) return true

    this.state.isSubagent ??= record.isSidechain === true
    if (this.state.isSubagent) this.builder.setAutomation('internal')
    const isMain = this.state.isSubagent || record.isSidechain !== true
    this.locate(record)
    if (record.type === 'user') {
      if (isMain) this.takeUserText(record, texts.map(withoutInjections))
      return true
    }
    this.state.isLinked ||= typeof record.parentUuid === 'string'
    // The records that a fork copied were already counted in the original session.
    if (!record.forkedFrom && isFields(message.usage)) this.builder.addUsage(newUsage(message, this.state.counted))
    const isFromModel = message.model !== '<synthetic>' && !record.isApiErrorMessage
    if (isMain && isFromModel) this.builder.describe({ model: stringOf(message.model) })
    for (const text of isMain && isFromModel ? texts : []) {
      if (text !== 'No response requested.') this.builder.add({ kind: 'reply', text: withoutTag(text, 'thinking') })
    }
    const cwd = stringOf(record.cwd)
    for (const block of blocks.filter(({ type }) => type === 'tool_use')) {
      if (isMain) this.tools.call(block, cwd)
      else this.tools.callForWork(block, { cwd, isSubagents: true })
    }
    return true
  }

  private takeResults(record: Fields, results: Fields[]): void {
    for (const result of results) {
      // A plain success is dated by its call, whether it was skimmed or parsed.
      const isPlain = result.is_error !== true && !this.tools.needsResult(stringOf(result.tool_use_id) ?? '')
      this.builder.at(isPlain ? undefined : timeOf(record.timestamp))
      this.tools.result(result, fieldsOf(record.toolUseResult))
    }
  }

  /** Of a subagent's work, only its edits, its commits and its final report count. */
  private takeSubagent(finished: Finished | undefined, { timestamp }: Fields): void {
    if (!finished) return
    const lines = unreadLines(this.builder, subagentFile(this.path, finished.id))
    for (const record of recordsOf(lines.filter((line) => line.includes('"tool_use'))))
      this.takeWork(record, record.cwd)
    this.builder.at(timeOf(timestamp))
    this.builder.addReport(finished.report)
  }

  /** These copies stand in for a subagent's own file where that is gone, as when only the transcript was copied. */
  private takeProgress({ data, cwd }: Fields): void {
    const { type, agentId, message } = fieldsOf(data)
    if (type === 'agent_progress' && sizeOfFile(subagentFile(this.path, agentId)) === 0)
      this.takeWork(fieldsOf(message), cwd)
  }

  private takeWork({ message, timestamp, toolUseResult }: Fields, cwd: unknown): void {
    this.builder.at(timeOf(timestamp))
    for (const block of listOf(fieldsOf(message).content).filter(isFields)) {
      if (block.type === 'tool_use') this.tools.callForWork(block, { cwd: stringOf(cwd), isSubagents: true })
      if (block.type === 'tool_result') this.tools.outcome(block, fieldsOf(toolUseResult))
    }
  }

  private takeSystem(record: Fields): void {
    if (record.subtype === 'compact_boundary' && (this.state.isSubagent || !record.isSidechain)) {
      this.locate(record)
      this.builder.add({ kind: 'compaction' })
    }
  }

  private locate(record: Fields): void {
    const id = stringOf(record.sessionId)
    const { id: earlier, usage } = this.builder.conversation
    // Early versions copied a session's records into its fork with the old id.
    const copiedFrom = usage && id && id !== earlier ? earlier : undefined
    const forkedFrom = stringOf(fieldsOf(record.forkedFrom).sessionId) ?? copiedFrom
    const branch = record.gitBranch === 'HEAD' ? undefined : stringOf(record.gitBranch)
    this.builder.describe({ id, forkedFrom, branch, cwd: stringOf(record.cwd) })
    this.builder.at(timeOf(record.timestamp))
  }

  private takeUserText(record: Fields, texts: string[]): void {
    if (record.isCompactSummary) {
      this.builder.add({ kind: 'compaction', summary: compactionSummary(texts.join('\n')) })
      return
    }
    const text = texts.filter((part) => part && !isMachineText(part)).join('\n\n')
    if (!text || !isFromPerson(record)) return
    const entries = promptEntries(text, 'typed')
    const [first] = entries
    this.queue.beforePrompt(first?.kind === 'prompt' && first.via === 'command' ? first.text : text)
    if (first) this.followRewind(record)
    if (first) this.noteWhoPrompted(record)
    for (const entry of entries) this.builder.add(entry)
  }

  private noteWhoPrompted({ entrypoint, promptSource, origin }: Fields): void {
    const isHeadless = entrypoint ? HEADLESS_ENTRY.test(stringOf(entrypoint) ?? '') : promptSource === 'sdk'
    this.state.isAttended ||= !isHeadless || fieldsOf(origin).kind === 'human'
    if (!this.state.isSubagent) this.builder.setAutomation(this.state.isAttended ? undefined : 'headless')
  }

  /** A rewind leaves no mark but that the new prompt has the same parent as the first abandoned one. */
  private followRewind({ uuid, parentUuid, sessionId }: Fields): void {
    const { state } = this
    if (typeof uuid !== 'string' || parentUuid === undefined) return
    const parent = (stringOf(parentUuid) ?? `root of ${stringOf(sessionId)}`).slice(0, 64)
    const point = { parent, uuid: uuid.slice(0, 64), turn: this.builder.nextTurn }
    const sibling = state.branchPoints.findLast((known) => known.parent === parent)
    // Two prompts with no parent show a rewind only in a file whose other records do have parents.
    if (sibling && sibling.uuid !== point.uuid && (parentUuid !== null || state.isLinked)) {
      this.builder.rewind(sibling.turn)
      state.branchPoints = state.branchPoints.filter((known) => known.turn < sibling.turn)
    }
    if (state.branchPoints.push(point) > MAX_BRANCH_POINTS) state.branchPoints.shift()
  }
}

export const claudeFormat = (path: string): JsonlFormat<State> => ({
  initialState: () => ({
    queue: { waiting: [], delivered: [], dequeued: false },
    tools: { awaited: [], tasks: [] },
    branchPoints: [],
    counted: [],
  }),
  parser: (builder, state) => new ClaudeParser(builder, state, path),
})
