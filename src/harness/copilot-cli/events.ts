import type { ConversationBuilder } from '../shared/builder.ts'
import { LONGEST, MOST_TODOS } from '../shared/clean.ts'
import { promptEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, isFields, listOf, stringOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { patchedPaths } from '../shared/patch.ts'
import { inclusiveUsage } from '../shared/usage.ts'
import { type TodoRow, todosAfter } from './todo-table.ts'

const MOST_PROMPTS = 300
const IGNORED =
  /^(abort$|(agent|assistant|command|elicitation|exit_plan_mode|external_tool|hook|mcp\w*|model|permission|sandbox|session|skill|subagent|system|tool\w*|user_input|workflow)\.)/
/** The program's own plan and notes, which are no part of the project. */
const OWN_FILE = /[\\/]session-state[\\/]/
const PLAN_FILE = /[\\/]session-state[\\/].*plan\.md$/

interface State {
  /** Where a rewind can go back to. */
  prompts: { id: string; turn: number }[]
  todos: TodoRow[]
  /** The question that waits for its answer, redacted. */
  asked?: { id: string; question: string }
}

class EventParser implements RecordParser {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: State,
  ) {}

  isRecord = (value: Fields): boolean => 'data' in value && 'timestamp' in value

  take({ type, data, id, timestamp, agentId }: Fields): boolean {
    const { builder } = this
    if (!isFields(data)) return false
    builder.at(timeOf(data.startTime) ?? timeOf(timestamp))
    // A subagent's edits and commands count, but its talk is not with the user.
    const isMain = !agentId && !data.parentToolCallId
    switch (type) {
      case 'session.start':
      case 'session.resume':
      case 'session.context_changed': {
        const { cwd, branch } = fieldsOf(data.context ?? data)
        builder.describe({ id: stringOf(data.sessionId), cwd: stringOf(cwd), branch: stringOf(branch) })
        break
      }
      case 'session.title_changed':
        builder.describe({ title: stringOf(data.title) })
        break
      case 'user.message':
        if (isMain) this.takePrompt(stringOf(id) ?? '', data)
        return typeof data.content === 'string'
      case 'assistant.message':
        if (isMain) builder.add({ kind: 'reply', text: stringOf(data.content) ?? '' })
        return typeof data.content === 'string'
      case 'session.task_complete':
        if (isMain) builder.add({ kind: 'reply', text: stringOf(data.summary) ?? '' })
        break
      case 'tool.execution_start':
        this.takeCall(stringOf(data.toolCallId) ?? '', data.toolName, data.arguments)
        break
      case 'tool.execution_complete':
        this.takeResult(stringOf(data.toolCallId) ?? '', data)
        break
      case 'session.compaction_complete':
        if (isMain && data.success !== false)
          builder.add({ kind: 'compaction', summary: stringOf(data.summaryContent) })
        break
      case 'session.snapshot_rewind': {
        const turn = this.state.prompts.find((prompt) => prompt.id === data.upToEventId)?.turn
        if (turn) builder.rewind(turn)
        break
      }
      case 'session.usage_record': {
        const { inputTokens: input, outputTokens: output, cacheReadTokens, cacheWriteTokens } = fieldsOf(data.usage)
        builder.addUsage(inclusiveUsage({ input, output, cacheRead: cacheReadTokens, cacheWrite: cacheWriteTokens }))
        break
      }
      default:
        return IGNORED.test(stringOf(type) ?? '')
    }
    return true
  }

  private takePrompt(id: string, { content, source, delivery, isAutopilotContinuation }: Fields): void {
    if (isAutopilotContinuation || /^(skill|agent|system|hook)/.test(stringOf(source) ?? '')) return
    const prompt = { id: id.slice(0, 64), turn: this.builder.nextTurn }
    this.state.prompts = [...this.state.prompts, prompt].slice(-MOST_PROMPTS)
    const via = delivery === 'steering' || delivery === 'queued' ? 'queued' : 'typed'
    this.builder.add(promptEntry(stringOf(content) ?? '', via))
  }

  private takeCall(id: string, tool: unknown, input: unknown): void {
    const { builder, state } = this
    const args = fieldsOf(input)
    const path = stringOf(args.path)
    if (tool === 'bash' || tool === 'powershell') {
      builder.openCall(id, { command: stringOf(args.command) ?? '' })
    } else if (tool === 'create' && path && PLAN_FILE.test(path)) {
      builder.add({ kind: 'plan', text: stringOf(args.file_text) ?? '' })
    } else if (tool === 'edit' || tool === 'create' || tool === 'apply_patch') {
      const paths = path ? [path] : patchedPaths(stringOf(input) ?? stringOf(args.input ?? args.patch) ?? '')
      builder.openCall(id, { paths: paths.filter((edited) => !OWN_FILE.test(edited)) })
    } else if (tool === 'ask_user') {
      state.asked = { id, question: builder.clean(stringOf(args.question ?? args.message) ?? '', LONGEST.line) }
    } else if (tool === 'sql') {
      const todos = todosAfter(state.todos, stringOf(args.query) ?? '', (text) => builder.clean(text, LONGEST.todo))
      if (todos === state.todos) return
      state.todos = todos.slice(-MOST_TODOS)
      builder.add({ kind: 'todos', todos: state.todos })
    }
  }

  private takeResult(id: string, data: Fields): void {
    const { builder, state } = this
    const output = stringOf(fieldsOf(data.result).content) ?? ''
    // A command that fails still has `success`, which says only that it was run.
    const exitCode = Number(
      fieldsOf(data.shellExecution).exitCode ?? /exit code (\d+)>\s*$/.exec(output.slice(-40))?.[1],
    )
    builder.closeCall(id, data.success === false ? 'not-run' : exitCode ? 'failed' : 'succeeded', output)
    const paths = listOf(data.fileEdits).flatMap((edit) => stringOf(fieldsOf(edit).path) ?? [])
    // A patch that fails may have changed some of its files first.
    if (data.success === false) builder.addCall({ paths }, 'succeeded')

    const feedback = /User feedback: (.+)/s.exec(stringOf(fieldsOf(data.error).message) ?? '')?.[1]
    if (feedback) builder.add({ kind: 'prompt', via: 'rejection', text: feedback })
    const answer = state.asked?.id === id && /^User (?:selected|responded): (.+)/s.exec(output)?.[1]
    if (answer) builder.add({ kind: 'prompt', via: 'answer', question: state.asked?.question, text: answer })
  }
}

export const eventsFormat: JsonlFormat<State> = {
  initialState: () => ({ prompts: [], todos: [] }),
  parser: (builder, state) => new EventParser(builder, state),
}
