import type { Entry } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { type Fields, fieldsOf, isFields, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { withoutTag } from '../shared/tags.ts'
import { compactionSummary, isMachineText, promptEntries, withoutInjections } from './prompts.ts'
import { PromptQueue, type QueueState } from './queue.ts'
import { skimLine } from './skim.ts'
import { finishedSubagent, type SubagentOffsets, subagentRecords } from './subagents.ts'
import { changesProject, type ToolState, Tools } from './tools.ts'
import { type CountedUsage, newUsage } from './usage.ts'

const MOST_BRANCH_POINTS = 300
const BOOKKEEPING =
  /^(progress|summary|pr-link|tag|mode|permission-mode|last-prompt|atis-latch|call-started|tools-used|cost-state|worktree-state|content-replacement|(api-request|file-history|agent|attribution)[\w-]*)$/

interface State {
  queue: QueueState
  tools: ToolState
  subagents: SubagentOffsets
  /** The parent record of each recent prompt, by which a rewind is recognised. */
  branchPoints: { parent: string; uuid: string; turn: number }[]
  counted: CountedUsage
  /** The file is a subagent's own, so its side chain is the conversation. */
  isSubagent?: boolean
  isLinked?: boolean
  hasOwnTitle?: boolean
}

const isFromPerson = ({ origin, isMeta }: Fields): boolean => !isMeta && (fieldsOf(origin).kind ?? 'human') === 'human'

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
    if (skimmed?.kind !== 'success') return skimmed !== undefined
    if (this.tools.needsResult(skimmed.callId)) return false
    this.builder.at(undefined)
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
      case 'attachment': {
        const attachment = fieldsOf(record.attachment)
        const isPrompt = attachment.type === 'queued_command' && (attachment.commandMode ?? 'prompt') === 'prompt'
        if (!isPrompt || !isFromPerson(attachment)) return true
        this.builder.at(timeOf(record.timestamp))
        this.queue.attach(textsOf(attachment.prompt).join('\n'))
        return true
      }
      case 'queue-operation':
        this.builder.at(timeOf(record.timestamp))
        this.queue.operate(record.operation, textsOf(record.content).join('\n'))
        return true
      case 'custom-title':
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
    if (record.type === 'user') this.takeSubagent(record)
    const texts = textsOf(content)
    if (results.length > 0 && texts.length === 0) return true

    this.state.isSubagent ??= record.isSidechain === true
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
    for (const text of isMain && isFromModel ? texts : []) {
      if (text !== 'No response requested.') this.builder.add({ kind: 'reply', text: withoutTag(text, 'thinking') })
    }
    for (const block of blocks) {
      if (block.type === 'tool_use' && (isMain || changesProject(block))) this.tools.call(block, stringOf(record.cwd))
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

  /** Of a subagent's work only its edits and commits count. Its words are not the conversation. */
  private takeSubagent(report: Fields): void {
    const id = finishedSubagent(report)
    for (const record of id ? subagentRecords(this.path, id, this.state.subagents) : []) {
      this.builder.at(timeOf(record.timestamp))
      for (const block of listOf(fieldsOf(record.message).content).filter(isFields)) {
        if (block.type === 'tool_use' && changesProject(block)) this.tools.call(block, stringOf(record.cwd))
        if (block.type === 'tool_result') this.tools.outcome(block)
      }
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
    for (const entry of entries) this.builder.add(entry)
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
    if (state.branchPoints.push(point) > MOST_BRANCH_POINTS) state.branchPoints.shift()
  }
}

export const claudeFormat = (path: string): JsonlFormat<State> => ({
  initialState: () => ({
    queue: { waiting: [], delivered: [], dequeued: false },
    tools: { awaited: [], tasks: [] },
    subagents: [],
    branchPoints: [],
    counted: [],
  }),
  parser: (builder, state) => new ClaudeParser(builder, state, path),
})
