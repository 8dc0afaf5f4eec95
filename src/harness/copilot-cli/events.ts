import type { ConversationBuilder } from '../shared/builder.ts'
import type { Outcome } from '../shared/calls.ts'
import { changesOfTool, linesOfDiff } from '../shared/changes.ts'
import { MAX_LENGTH, MAX_TODOS } from '../shared/clean.ts'
import { promptEntry, todosEntry } from '../shared/entries.ts'
import { argumentsOf, type Fields, fieldsOf, isFields, listOf, stringOf, timeOf } from '../shared/fields.ts'
import { withoutInjected } from '../shared/injected.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { inclusiveUsage } from '../shared/usage.ts'
import { type TodoRow, todosAfter } from './todo-table.ts'

const MAX_PROMPTS = 300
const IGNORED =
  /^(abort$|(agent|assistant|command|elicitation|exit_plan_mode|external_tool|hook|mcp\w*|model|permission|sandbox|session|skill|subagent|system|tool\w*|user_input|workflow)\.)/
/** Copilot in VS Code writes the same log as the CLI, with tools of its own. */
const SHELL_TOOL = /^(bash|powershell|run_in_terminal)$/
const EDIT_TOOL =
  /^(edit|create|str_replace(_editor)?|apply_patch|create_file|(multi_)?replace_string_in_file|insert_edit_into_file|edit_notebook_file)$/
const EXIT_CODE = /exit code (-?\d+)>\s*$/
/** The program's own plan and notes, which are no part of the project. */
const OWN_FILE = /[\\/]session-state[\\/]/
const PLAN_FILE = /[\\/]session-state[\\/].*plan\.md$/

/** `success` says only that a command was run. One with no exit code still runs, or ran in VS Code. */
function outcomeOf({ success, shellExecution }: Fields, output: string): Outcome {
  if (success === false) return 'not-run'
  const exitCode = fieldsOf(shellExecution).exitCode ?? EXIT_CODE.exec(output.slice(-40))?.[1]
  return exitCode === undefined ? 'unknown' : Number(exitCode) === 0 ? 'succeeded' : 'failed'
}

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
        builder.describe({
          id: stringOf(data.sessionId),
          cwd: stringOf(cwd),
          branch: stringOf(branch),
          model: stringOf(data.selectedModel),
        })
        break
      }
      case 'session.model_change':
        builder.describe({ model: stringOf(data.newModel) })
        break
      case 'session.title_changed':
        builder.describe({ title: stringOf(data.title) })
        break
      case 'user.message':
        if (isMain) this.takePrompt(stringOf(id) ?? '', data)
        return typeof data.content === 'string'
      case 'assistant.message':
        if (isMain) builder.describe({ model: stringOf(data.model) })
        if (isMain) builder.add({ kind: 'reply', text: stringOf(data.content) ?? '' })
        // A subagent's last message is the one that asks for no tool.
        else if (listOf(data.toolRequests).length === 0) builder.addReport(stringOf(data.content))
        return typeof data.content === 'string'
      case 'session.task_complete':
        if (isMain) builder.add({ kind: 'reply', text: stringOf(data.summary) ?? '' })
        break
      case 'tool.execution_start':
        this.takeCall(stringOf(data.toolCallId) ?? '', data.toolName, argumentsOf(data.arguments))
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
      case 'hook.start':
        // A person ends a session with `user_exit`. Only a scripted one ends because its prompt is answered.
        if (isMain && data.hookType === 'sessionEnd')
          builder.setAutomation(fieldsOf(data.input).reason === 'complete' ? 'headless' : undefined)
        break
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
    this.state.prompts = [...this.state.prompts, prompt].slice(-MAX_PROMPTS)
    const via = delivery === 'steering' || delivery === 'queued' ? 'queued' : 'typed'
    this.builder.add(promptEntry(stringOf(content) ?? '', via))
  }

  private takeCall(id: string, tool: unknown, input: unknown): void {
    const { builder, state } = this
    const args = fieldsOf(input)
    const path = stringOf(args.path)
    builder.addIfOwnTool(tool)
    if (SHELL_TOOL.test(stringOf(tool) ?? '')) {
      builder.openCall(id, { command: stringOf(args.command) ?? '' })
    } else if (tool === 'create' && path && PLAN_FILE.test(path)) {
      builder.add({ kind: 'plan', text: stringOf(args.file_text) ?? '' })
    } else if (EDIT_TOOL.test(stringOf(tool) ?? '') && args.command !== 'view') {
      builder.openCall(id, { changes: changesOfTool(input).filter((change) => !OWN_FILE.test(change.path)) })
    } else if (tool === 'manage_todo_list' && args.todoList) {
      builder.add(todosEntry(args.todoList, 'title'))
    } else if (tool === 'ask_user') {
      state.asked = { id, question: builder.clean(stringOf(args.question ?? args.message) ?? '', MAX_LENGTH.line) }
    } else if (tool === 'sql') {
      const todos = todosAfter(state.todos, stringOf(args.query) ?? '', (text) => builder.clean(text, MAX_LENGTH.todo))
      if (todos === state.todos) return
      state.todos = todos.slice(-MAX_TODOS)
      builder.add({ kind: 'todos', todos: state.todos })
    }
  }

  private takeResult(id: string, data: Fields): void {
    const { builder, state } = this
    const result = fieldsOf(data.result)
    const output = withoutInjected(stringOf(result.content) ?? '').trimEnd()
    const isKnownTool = builder.isOpen(id)
    builder.correctLines(id, () => linesOfDiff(result.detailedContent))
    builder.closeCall(id, outcomeOf(data, output), output)
    // The list also covers tools that are not known here, and what a failing patch changed before it stopped.
    if (!isKnownTool || data.success === false) {
      const changes = listOf(data.fileEdits).flatMap(changesOfTool)
      builder.addCall({ changes: changes.filter(({ path }) => !OWN_FILE.test(path)) }, 'succeeded')
    }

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
