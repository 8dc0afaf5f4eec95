import { changedLines } from '../../conversation/fingerprint.ts'
import type { Conversation, Entry } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { type FileChange, linesOfDiff, movedChange } from '../shared/changes.ts'
import { countOf, type Fields, fieldsOf, isFields, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { takeSubagentFile } from '../shared/subagents.ts'
import { inclusiveUsage } from '../shared/usage.ts'
import { type CallState, commandOf, ModelCalls } from './calls.ts'
import { type MessageState, Messages } from './messages.ts'
import { finishedSubagents, subagentRollout, withoutInherited } from './subagents.ts'

const IGNORED_RECORD = /^(world_state|thread_settings_applied|additional_tools)$/
const IGNORED_ITEM =
  /^(Reasoning|ContextCompaction|HookPrompt|WebSearch|Image\w+|DynamicToolCall|Collab\w+|SubAgent\w+|\w+ReviewMode|Sleep)$/
const INTERNAL_THREAD = /^(subagent|guardian|memory|ambient)/
/** Codex's own words before a compaction's summary. */
const PREAMBLE = /^Another language model started.*\n/

interface State extends CallState, MessageState {
  /** The file has a record for each model call's usage, so the running totals would count it twice. */
  hasUsageRecords?: boolean
  totalTokens?: number
}

const changesOf = (changes: unknown): FileChange[] =>
  Object.entries(fieldsOf(changes)).flatMap(([path, change]) => {
    const { type, content, unified_diff, move_path } = fieldsOf(change)
    const whole = stringOf(content)?.split('\n') ?? []
    const lines = linesOfDiff(unified_diff) ?? (type === 'delete' ? changedLines(whole, []) : changedLines([], whole))
    return movedChange(path, stringOf(move_path), lines)
  })

/** Codex gives a thread that it started for itself a `source` that is an object. */
function automationOf({ source, originator, thread_source }: Fields): Conversation['automation'] {
  if (isFields(source) || INTERNAL_THREAD.test(stringOf(thread_source) ?? '')) return 'internal'
  const isScripted = source === 'exec' || source === 'mcp' || /^codex_(exec|sdk)/.test(stringOf(originator) ?? '')
  return isScripted || thread_source === 'automation' ? 'headless' : undefined
}

/** A rollout has most things twice. The user's view is preferred, because the model's also holds injected text. */
class RolloutParser implements RecordParser {
  private readonly calls: ModelCalls
  private readonly messages: Messages

  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: State,
    private readonly path: string,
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
    this.takeSubagents(payload)
    switch (type) {
      case 'session_meta':
        return true
      case 'turn_context':
        this.builder.describe({ model: stringOf(payload.model) })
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
    this.state.hasItems ??= header.history_mode === 'paginated'
    // A fork's second header is a copy of its parent's.
    if (this.builder.conversation.id) return
    this.builder.setAutomation(automationOf(header))
    this.builder.at(timeOf(header.timestamp))
    this.builder.describe({
      id: stringOf(header.id) ?? stringOf(header.session_id),
      cwd: stringOf(header.cwd),
      branch: stringOf(fieldsOf(header.git).branch),
      forkedFrom: stringOf(header.forked_from_id),
    })
  }

  private takeSubagents(payload: Fields): void {
    for (const { id, report } of finishedSubagents(payload)) {
      const path = subagentRollout(this.path, id)
      const lastReply = path && takeSubagentFile(this.builder, path, rolloutFormat(path), withoutInherited)
      this.builder.addReport(report ?? lastReply)
    }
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
    if (event.type === 'mcp_tool_call_end' && !state.hasItems) {
      const { server, tool } = fieldsOf(event.invocation)
      builder.addIfOwnTool(server, tool)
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
      case 'McpToolCall':
        builder.addIfOwnTool(item.server, item.tool)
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

export const rolloutFormat = (path: string): JsonlFormat<State> => ({
  initialState: () => ({ questions: [], polls: [], held: [] }),
  parser: (builder, state) => new RolloutParser(builder, state, path),
})
