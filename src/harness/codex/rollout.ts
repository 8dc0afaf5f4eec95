import type { Entry } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import type { FileChange } from '../shared/changes.ts'
import { countOf, type Fields, fieldsOf, isFields, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { inclusiveUsage } from '../shared/usage.ts'
import { type CallState, commandOf, ModelCalls } from './calls.ts'
import { type MessageState, Messages } from './messages.ts'

const IGNORED_RECORD = /^(turn_context|world_state|thread_settings_applied|additional_tools)$/
const IGNORED_ITEM =
  /^(Reasoning|McpToolCall|ContextCompaction|HookPrompt|WebSearch|Image\w+|DynamicToolCall|Collab\w+|SubAgent\w+|\w+ReviewMode|Sleep)$/
/** Codex's own words before a compaction's summary. */
const PREAMBLE = /^Another language model started.*\n/

interface State extends CallState, MessageState {
  /** The file has a record for each model call's usage, so the running totals would count it twice. */
  hasUsageRecords?: boolean
  totalTokens?: number
}

const changesOf = (changes: unknown): FileChange[] =>
  Object.entries(fieldsOf(changes)).flatMap(([path, change]) => {
    const movedTo = stringOf(fieldsOf(change).move_path)
    return movedTo ? [{ path }, { path: movedTo }] : [{ path }]
  })

/** A rollout has most things twice. The user's view is preferred, because the model's also holds injected text. */
class RolloutParser implements RecordParser {
  private readonly calls: ModelCalls
  private readonly messages: Messages

  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: State,
  ) {
    this.calls = new ModelCalls(builder, state)
    this.messages = new Messages(builder, state)
  }

  isRecord = (value: Fields): boolean => 'payload' in value

  unsettled = (): Entry[] => this.messages.heldPrompts()

  take({ type, payload, timestamp }: Fields): boolean {
    if (!isFields(payload)) return false
    if (type === 'session_meta') this.takeHeader(payload)
    this.builder.at(timeOf(timestamp))
    switch (type) {
      case 'session_meta':
        return true
      case 'event_msg':
        return this.takeEvent(payload)
      case 'response_item':
        if (this.messages.fromModelView(payload)) this.state.hasItems = false
        this.calls.take(payload)
        return true
      case 'compacted':
        this.builder.add({ kind: 'compaction', summary: stringOf(payload.message)?.replace(PREAMBLE, '') })
        return true
      case 'token_usage_record':
        this.state.hasUsageRecords = true
        this.addUsage(payload.usage)
        return true
      default:
        return IGNORED_RECORD.test(stringOf(type) ?? '')
    }
  }

  private takeHeader(header: Fields): void {
    // A fork goes on to repeat its parent's header.
    if (this.builder.conversation.id) return
    this.state.hasItems = header.history_mode === 'paginated'
    this.builder.at(timeOf(header.timestamp))
    this.builder.describe({
      id: stringOf(header.id) ?? stringOf(header.session_id),
      cwd: stringOf(header.cwd),
      branch: stringOf(fieldsOf(header.git).branch),
      forkedFrom: stringOf(header.forked_from_id),
    })
  }

  private takeEvent(event: Fields): boolean {
    const { builder, state } = this
    const text = stringOf(event.message) ?? ''
    if (event.type === 'item_completed') return this.takeItem(fieldsOf(event.item))
    if (event.type === 'user_message' && !state.hasItems) this.messages.fromUserView('user', text)
    if (event.type === 'agent_message' && !state.hasItems) this.messages.fromUserView('assistant', text)
    if (event.type === 'patch_apply_end' && !state.hasItems) {
      // This replaces the model's call, and is the only record of a patch that was applied from code.
      builder.closeCall(stringOf(event.call_id) ?? '', 'not-run')
      builder.addCall({ changes: changesOf(event.changes) }, event.success === false ? 'failed' : 'succeeded')
    }
    if (event.type === 'thread_name_updated') builder.describe({ title: stringOf(event.thread_name) })
    if (event.type === 'thread_rolled_back' && countOf(event.num_turns) > 0) {
      const asked = builder.conversation.turns.filter(
        ({ entries: [first] }) => first?.kind === 'prompt' && !first.question,
      )
      builder.rewind(asked.at(-countOf(event.num_turns))?.number ?? 0)
    }
    if (event.type === 'token_count' && !state.hasUsageRecords) {
      const info = fieldsOf(event.info)
      const total = countOf(fieldsOf(info.total_token_usage).total_tokens)
      if (total > (state.totalTokens ?? 0)) this.addUsage(info.last_token_usage)
      state.totalTokens = Math.max(total, state.totalTokens ?? 0)
    }
    return true
  }

  private takeItem(item: Fields): boolean {
    const { builder } = this
    const id = stringOf(item.id) ?? ''
    const text = textsOf(item.content).join('\n')
    switch (item.type) {
      case 'UserMessage': {
        this.state.hasItems = true
        const usesSkill = listOf(item.content).some((part) => fieldsOf(part).type === 'skill')
        this.messages.fromUserView('user', usesSkill ? text.replace(/^\$/, '/') : text)
        return Array.isArray(item.content)
      }
      case 'AgentMessage':
        this.messages.fromUserView('assistant', text)
        return Array.isArray(item.content)
      case 'Plan':
        builder.add({ kind: 'plan', text: stringOf(item.text) ?? '' })
        return true
      case 'CommandExecution':
        builder.openCall(id, { command: commandOf(item.command), cwd: stringOf(item.cwd) })
        break
      case 'FileChange':
        builder.openCall(id, { changes: changesOf(item.changes) })
        break
      default:
        return IGNORED_ITEM.test(stringOf(item.type) ?? '')
    }
    const failed = item.status === 'failed' || Boolean(Number(item.exit_code))
    const outcome = item.status === 'declined' ? 'not-run' : failed ? 'failed' : 'succeeded'
    builder.closeCall(id, outcome, stringOf(item.aggregated_output))
    return true
  }

  private addUsage(usage: unknown): void {
    if (!isFields(usage)) return
    this.builder.addUsage(
      inclusiveUsage({
        input: usage.input_tokens,
        output: usage.output_tokens,
        cacheRead: usage.cached_input_tokens,
        cacheWrite: usage.cache_write_input_tokens,
      }),
    )
  }
}

export const rolloutFormat: JsonlFormat<State> = {
  initialState: () => ({ questions: [], polls: [], held: [] }),
  parser: (builder, state) => new RolloutParser(builder, state),
}
