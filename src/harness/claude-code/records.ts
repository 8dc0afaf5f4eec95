import type { Entry, Usage } from '../../turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { countOf, type Fields, fieldsOf, isFields, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { withoutTag } from '../shared/said.ts'
import { compactionSummary, isMachineText, promptEntries, withoutInjections } from './prompts.ts'
import { PromptQueue, type QueueState } from './queue.ts'
import { skimLine } from './skim.ts'
import { type ToolState, Tools } from './tools.ts'

const MOST_BRANCH_POINTS = 300
const MOST_OPEN_MESSAGES = 16
const BOOKKEEPING =
  /^(progress|summary|pr-link|tag|mode|permission-mode|last-prompt|atis-latch|call-started|tools-used|cost-state|worktree-state|content-replacement|(api-request|file-history|agent|attribution)[\w-]*)$/

interface State {
  queue: QueueState
  tools: ToolState
  /** Where recent prompts hang in the tree of records. */
  branchPoints: { parent: string; uuid: string; turn: number }[]
  /** What was counted for recent messages, each of which repeats its usage in several records. */
  counted: { id: string; usage: Usage }[]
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
    // A fork's copies were paid for in the session that it left.
    if (!record.forkedFrom && isFields(message.usage)) this.countUsage(stringOf(message.id), message.usage)
    const isFromModel = message.model !== '<synthetic>' && !record.isApiErrorMessage
    for (const text of isMain && isFromModel ? texts : []) {
      if (text !== 'No response requested.') this.builder.add({ kind: 'reply', text: withoutTag(text, 'thinking') })
    }
    for (const block of blocks) if (block.type === 'tool_use') this.tools.call(block, stringOf(record.cwd))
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
    // Where no record has a parent, sharing none means nothing.
    if (sibling && sibling.uuid !== point.uuid && (parentUuid !== null || state.isLinked)) {
      this.builder.rewind(sibling.turn)
      state.branchPoints = state.branchPoints.filter((known) => known.turn < sibling.turn)
    }
    if (state.branchPoints.push(point) > MOST_BRANCH_POINTS) state.branchPoints.shift()
  }

  /** Early versions wrote a message's first blocks before its count was final, so a repeat adds the difference. */
  private countUsage(id: string | undefined, reported: Fields): void {
    const { counted } = this.state
    let message = counted.findLast((known) => known.id === id)
    if (!message) {
      message = { id: id?.slice(0, 128) ?? '', usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }
      if (counted.push(message) > MOST_OPEN_MESSAGES) counted.shift()
    }
    const { usage } = message
    function rise(key: keyof Usage, value: unknown): number {
      const added = Math.max(0, countOf(value) - usage[key])
      usage[key] += added
      return added
    }
    this.builder.addUsage({
      input: rise('input', reported.input_tokens),
      output: rise('output', reported.output_tokens),
      cacheRead: rise('cacheRead', reported.cache_read_input_tokens),
      cacheWrite: rise('cacheWrite', reported.cache_creation_input_tokens),
    })
  }
}

export const claudeFormat: JsonlFormat<State> = {
  initialState: () => ({
    queue: { waiting: [], delivered: [], dequeued: false },
    tools: { awaited: [], tasks: [] },
    branchPoints: [],
    counted: [],
  }),
  parser: (builder, state) => new ClaudeParser(builder, state),
}
