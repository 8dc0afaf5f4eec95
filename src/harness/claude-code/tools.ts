import { type ChangedLines, changedLinesOfHunks } from '../../conversation/fingerprint.ts'
import type { Todo } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import type { Call } from '../shared/calls.ts'
import { changesOfTool, pathOfTool } from '../shared/changes.ts'
import { MAX_LENGTH, MAX_TODOS } from '../shared/clean.ts'
import { statusOf, todosEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, stringsOf, textsOf } from '../shared/fields.ts'
import { withoutInjections } from './prompts.ts'

const MAX_AWAITED = 64
const EDITORS = new Set<unknown>(['Edit', 'MultiEdit', 'Write', 'NotebookEdit'])
const REJECTION = "The user doesn't want to"
const FEEDBACK = /the user said:\s*(.+?)(?:\n\nNote: The user's next message.*)?$/s
const NOT_RUN = /^(<tool_use_error>|Permission (to use|for this)|Claude requested permissions|\[Request interrupted)/
/** The program's own plan and memory files, which are no part of the project. */
const OWN_FILE = /[\\/]\.claude[\\/](plans|projects)[\\/]/

/** Texts are redacted. */
export interface ToolState {
  /** Calls other than edits and commands whose result matters. */
  awaited: { id: string; tool: string; subject?: string }[]
  tasks: (Todo & { id: string })[]
}

/** Undefined for a new file, whose patch is empty. */
export function linesOfPatch(structuredPatch: unknown): ChangedLines | undefined {
  const lines = listOf(structuredPatch).flatMap((hunk) => stringsOf(fieldsOf(hunk).lines))
  return lines.length > 0 ? changedLinesOfHunks(lines) : undefined
}

/** Turns tool calls and their results into entries. They are paired by id, since parallel calls interleave. */
export class Tools {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: ToolState,
  ) {}

  /** Opens a call that edits a file or runs a command. */
  callForWork(block: Fields, where: Pick<Call, 'cwd' | 'isSubagents'>): void {
    const id = stringOf(block.id) ?? ''
    const input = fieldsOf(block.input)
    if (EDITORS.has(block.name)) {
      const path = this.builder.skipsLines && pathOfTool(input)
      const changes = path ? [{ path }] : changesOfTool(input)
      this.builder.openCall(id, { changes: changes.filter(({ path }) => !OWN_FILE.test(path)), ...where })
    } else if (block.name === 'Bash' || block.name === 'PowerShell') {
      this.builder.openCall(id, {
        command: stringOf(input.command) ?? '',
        isBackground: input.run_in_background === true,
        ...where,
      })
    }
  }

  /** Takes any call of the main agent. */
  call(block: Fields, cwd: string | undefined): void {
    const id = stringOf(block.id) ?? ''
    const input = fieldsOf(block.input)
    this.callForWork(block, { cwd })
    this.builder.addIfOwnTool(block.name)
    switch (block.name) {
      case 'TodoWrite':
        if (Array.isArray(input.todos)) this.builder.add(todosEntry(input.todos, 'content'))
        break
      case 'TaskUpdate':
        this.updateTask(input)
        break
      case 'Task':
      case 'Agent':
      case 'TaskOutput':
      case 'SendMessage':
      case 'TaskCreate':
      case 'AskUserQuestion':
      case 'ExitPlanMode': {
        // A plan counts before it is approved: the session may end there, or be cleared to carry it out.
        this.addPlan(input.plan)
        const subject = this.builder.clean(stringOf(input.subject) ?? '', MAX_LENGTH.todo)
        this.state.awaited = [...this.state.awaited, { id, tool: block.name, subject }].slice(-MAX_AWAITED)
      }
    }
  }

  /** Whether the result of this call says more than that it succeeded. */
  needsResult(id: string): boolean {
    return this.builder.needsOutput(id) || this.state.awaited.some((call) => call.id === id)
  }

  /** Ends an edit or a command, and returns the result's text. */
  outcome(block: Fields, details: Fields): string {
    const id = stringOf(block.tool_use_id) ?? ''
    const text = textsOf(block.content).join('\n')
    const didNotRun = text.startsWith(REJECTION) || NOT_RUN.test(text)
    const outcome = block.is_error !== true ? 'succeeded' : didNotRun ? 'not-run' : 'failed'
    this.builder.correctLines(id, () => linesOfPatch(details.structuredPatch))
    this.builder.closeCall(id, outcome, text || stringOf(details.stdout))
    return text
  }

  /** `details` is the record's structured copy of the result. */
  result(block: Fields, details: Fields): void {
    const id = stringOf(block.tool_use_id) ?? ''
    const text = this.outcome(block, details)
    const call = this.state.awaited.find((awaited) => awaited.id === id)
    if (call) this.state.awaited = this.state.awaited.filter((awaited) => awaited !== call)

    if (block.is_error === true) {
      const feedback = text.startsWith(REJECTION) && FEEDBACK.exec(withoutInjections(text))?.[1]
      if (feedback) this.builder.add({ kind: 'prompt', via: 'rejection', text: feedback })
      return
    }
    if (call?.tool === 'ExitPlanMode') this.addPlan(details.plan)
    if (call?.tool === 'AskUserQuestion') this.addAnswers(details, text)
    if (call?.tool === 'TaskCreate') {
      const taskId = fieldsOf(details.task).id ?? /#(\w+)/.exec(text)?.[1] ?? this.state.tasks.length + 1
      const task = { id: String(taskId).slice(0, 64), text: call.subject ?? '', status: 'pending' as const }
      this.setTasks([...this.state.tasks.filter((old) => old.id !== task.id), task])
    }
  }

  private addPlan(plan: unknown): void {
    if (typeof plan === 'string') this.builder.add({ kind: 'plan', text: plan })
  }

  private addAnswers(details: Fields, text: string): void {
    const answers = Object.entries(fieldsOf(details.answers))
    const quoted = () =>
      [...text.matchAll(/"([^"]+)"="([^"]*)"/g)].map(([, question = '', answer]) => [question, answer])
    for (const [question = '', answer] of answers.length > 0 ? answers : quoted()) {
      const { notes } = fieldsOf(fieldsOf(details.annotations)[question])
      // A typed answer comes again as its own note.
      const said = [...new Set(stringsOf([answer, notes].flat()))]
      this.builder.add({ kind: 'prompt', via: 'answer', question, text: said.join(', ') })
    }
  }

  private updateTask({ taskId, status, subject }: Fields): void {
    const task = this.state.tasks.find(({ id }) => id === taskId || Number(id) === taskId)
    if (!task) return
    if (status) task.status = statusOf(status)
    if (typeof subject === 'string' && subject) task.text = this.builder.clean(subject, MAX_LENGTH.todo)
    this.setTasks(this.state.tasks.filter((other) => other !== task || status !== 'deleted'))
  }

  private setTasks(tasks: ToolState['tasks']): void {
    this.state.tasks = tasks.slice(-MAX_TODOS)
    this.builder.add({ kind: 'todos', todos: this.state.tasks })
  }
}
