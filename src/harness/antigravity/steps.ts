import { parseJson } from '../../util/text.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import type { Outcome } from '../shared/calls.ts'
import { changesOfTool } from '../shared/changes.ts'
import { promptEntry } from '../shared/entries.ts'
import { countOf, type Fields, fieldsOf, listOf, stringOf, timeOf } from '../shared/fields.ts'
import { withoutInjected } from '../shared/injected.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { takeSubagentFile } from '../shared/subagents.ts'
import { inTag } from '../shared/tags.ts'

const MAX_WAITING = 64
const EDIT_TOOL = /^(write_to_file|(multi_)?replace_file_content|edit_file)$/
const IGNORED = /^(CONVERSATION_HISTORY|CHECKPOINT|KNOWLEDGE_\w+|\w+_MESSAGE)$/
const RESULT = /^(GENERIC|RUN_COMMAND|CODE_ACTION|FIND|(LIST|VIEW|READ|SEARCH|GREP|MCP|COMMAND)_\w+)$/
/** The program's own lines come before this one, and the command's after it. */
const OUTPUT_START = /^(?:Command output|Output|Stdout):/m
const FAILURE = /command (?:failed|exited) with (?:exit )?code:? (?!0\b)|^Encountered error/im
const TASK_END = /\/task-(\d+)" finished with result:/
/** A message from another conversation: a subagent's report, or the task that this one was given as a subagent. */
const FROM_AGENT = /\bsender=([\da-f]{8}-[\da-f-]{27}) priority=\w+ content=(.*?)(?:<\/SYSTEM_MESSAGE>|$)/s
const ID_IN_PATH = /[^\\/]+(?=[\\/]\.system_generated[\\/])/
/** The program's own notes. */
const OWN_FILE = /[\\/]antigravity[\w-]*[\\/]brain[\\/]/

interface State {
  /** The last response's calls that have no result yet. `type` is that of the result, in versions that tell them apart. */
  waiting: { id: string; type?: string }[]
}

/** A value may be JSON inside the JSON. */
const decoded = (value: unknown): unknown =>
  typeof value === 'string' && /^("|\[\{")/.test(value) ? (parseJson(value) ?? value) : value

function outcomeOf(status: unknown, text: string): Outcome {
  if (status === 'ERROR' || FAILURE.test(text.split(OUTPUT_START, 1)[0] ?? '')) return 'failed'
  return (status ?? 'DONE') === 'DONE' ? 'succeeded' : 'not-run'
}

/** Results carry no call id, so every call is queued, and the results are paired with them in order. */
class StepParser implements RecordParser {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: State,
    private readonly path: string,
  ) {}

  take(step: Fields): boolean {
    const type = stringOf(step.type) ?? ''
    const text = stringOf(step.content) ?? ''
    this.builder.at(timeOf(step.created_at))
    if (type === 'USER_INPUT') this.takeInput(step.source, text)
    else if (type === 'PLANNER_RESPONSE') this.takeResponse(step, text)
    else if (type === 'SYSTEM_MESSAGE') this.takeMessage(text)
    // A call that the program could not run gets this in place of a result.
    else if (type === 'ERROR_MESSAGE') this.builder.closeCall(this.state.waiting.shift()?.id ?? '', 'not-run')
    else if (IGNORED.test(type)) return true
    else if (RESULT.test(type) || (step.source === 'MODEL' && this.state.waiting.length > 0))
      this.takeResult(step, text)
    else return false
    return true
  }

  private takeInput(source: unknown, text: string): void {
    const request = withoutInjected(inTag(text, 'USER_REQUEST') ?? text).trim()
    if (request && (source ?? 'USER_EXPLICIT') === 'USER_EXPLICIT') {
      this.builder.add(promptEntry(request))
      this.builder.setAutomation(undefined)
    }
  }

  private takeResponse(step: Fields, text: string): void {
    const { builder, state } = this
    for (const { id } of state.waiting) builder.closeCall(id, 'not-run')
    builder.describe({ model: stringOf(step.model) })
    builder.add({ kind: 'reply', text })
    if (step.output_tokens) {
      const [input, output] = [countOf(step.input_tokens), countOf(step.output_tokens)]
      builder.addUsage({ input, output, cacheRead: countOf(step.cache_read_tokens), cacheWrite: 0 })
    }
    state.waiting = listOf(step.tool_calls)
      .slice(0, MAX_WAITING)
      .map((call, index) => ({ id: `call ${index}`, type: this.openCall(`call ${index}`, fieldsOf(call)) }))
  }

  /** Returns the type that older versions give the call's result. */
  private openCall(id: string, { name, args }: Fields): string | undefined {
    const input = Object.fromEntries(Object.entries(fieldsOf(args)).map(([key, value]) => [key, decoded(value)]))
    this.builder.addIfOwnTool(name, input.ServerName, input.ToolName)
    if (name === 'run_command') {
      this.builder.openCall(id, { command: stringOf(input.CommandLine) ?? '', cwd: stringOf(input.Cwd) })
      return 'RUN_COMMAND'
    }
    if (!EDIT_TOOL.test(stringOf(name) ?? '')) return undefined
    this.builder.openCall(id, { changes: changesOfTool(input).filter(({ path }) => !OWN_FILE.test(path)) })
    return 'CODE_ACTION'
  }

  private takeResult({ type, status, step_index }: Fields, text: string): void {
    const { builder } = this
    const task = `task ${countOf(step_index)}`
    const output = text.replace(/^\t+/gm, '')
    // A step that was running may be written again when it ends.
    const id = builder.isOpen(task) ? task : this.nextWaiting(type)
    if (status === 'RUNNING') builder.leaveRunning(id, task, output)
    else builder.closeCall(id, outcomeOf(status, output), output)
  }

  private nextWaiting(type: unknown): string {
    const { waiting } = this.state
    const wanted = type === 'RUN_COMMAND' || type === 'CODE_ACTION' ? type : undefined
    const index = type === 'GENERIC' ? 0 : waiting.findIndex((call) => call.type === wanted)
    return (index >= 0 && waiting.splice(index, 1)[0]?.id) || ''
  }

  /** A background task is numbered after the step that started it. */
  private takeMessage(text: string): void {
    const task = TASK_END.exec(text)?.[1]
    const output = text.replace(/^\t+/gm, '')
    if (task) this.builder.closeCall(`task ${task}`, outcomeOf('DONE', output), output)
    const [, sender, content] = FROM_AGENT.exec(text) ?? []
    if (sender) this.takeAgentMessage(sender, content)
  }

  private takeAgentMessage(sender: string, content: string | undefined): void {
    const { builder } = this
    if (builder.nextTurn === 1) builder.setAutomation('internal')
    if (builder.conversation.automation) return
    const path = this.path.replace(ID_IN_PATH, sender)
    if (path !== this.path) takeSubagentFile(builder, path, stepsFormat(path))
    builder.addReport(content)
  }
}

export const stepsFormat = (path: string): JsonlFormat<State> => ({
  initialState: () => ({ waiting: [] }),
  parser(builder, state) {
    builder.describe({ id: ID_IN_PATH.exec(path)?.[0] })
    return new StepParser(builder, state, path)
  },
})
