import type { ConversationBuilder } from '../shared/builder.ts'
import type { Outcome } from '../shared/calls.ts'
import { changesOfTool } from '../shared/changes.ts'
import { MAX_LENGTH } from '../shared/clean.ts'
import { todosEntry } from '../shared/entries.ts'
import { argumentsOf, type Fields, fieldsOf, listOf, stringOf, stringsOf, textsOf } from '../shared/fields.ts'
import { commandInCode, planInCode } from './code-mode.ts'

const MAX_QUESTIONS = 20
const MAX_POLLS = 16
const SHELL_TOOL = /^(exec_command|shell|shell_command|local_shell|container\.exec)$/
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m
const STILL_RUNNING = /^(?:Process|Script) running with ((?:session|cell) ID \w+)$/m
const REFUSED =
  /^(apply_patch verification failed|aborted|(exec command|patch) rejected|(exec_command|execution) (failed|error))/

export interface CallState {
  /** Some versions write no items, so their commands and edits are read from the model's calls. */
  hasItems?: boolean
  /** The questions that wait for an answer, redacted. */
  questions: { id: string; text: string }[]
  /** Calls that ask after a command that was still running. */
  polls: { id: string; running: string }[]
}

/** `['bash', '-lc', script]` is that script. */
export function commandOf(command: unknown): string {
  const words = stringsOf([command].flat())
  return words.length >= 3 && /^-(l?c|Command)$/.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ')
}

/** `header` is what Codex wrote above the command's own output. */
function outcomeOf(header: string, exitCode: unknown): Outcome {
  if (REFUSED.test(header)) return 'not-run'
  const code = exitCode ?? EXIT_CODE.exec(header)?.[1]
  if (code === undefined) return header.startsWith('Script failed') ? 'not-run' : 'unknown'
  return Number(code) === 0 ? 'succeeded' : 'failed'
}

/** Reads the model's tool calls, for what the items that the user saw leave out. */
export class ModelCalls {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: CallState,
  ) {}

  take(item: Fields): void {
    const id = stringOf(item.call_id)
    if (!id) return
    if (typeof item.name === 'string') this.takeCall(id, item.name, argumentsOf(item.arguments ?? item.input))
    else if (item.type === 'local_shell_call') this.takeCall(id, 'local_shell', item.action)
    else this.takeOutput(id, textsOf(item.output).join('\n'))
  }

  private takeCall(id: string, name: string, input: unknown): void {
    const { builder, state } = this
    const code = name === 'exec' ? (stringOf(input) ?? '') : ''
    const args = fieldsOf(code ? { plan: planInCode(code) } : input)
    if ((name === 'update_plan' || name === 'exec') && listOf(args.plan).length > 0) {
      builder.add(todosEntry(args.plan, 'step'))
    }
    if (name === 'request_user_input') {
      state.questions = listOf(args.questions)
        .slice(0, MAX_QUESTIONS)
        .map(fieldsOf)
        .map((asked) => ({
          id: builder.clean(stringOf(asked.id) ?? '', MAX_LENGTH.todo),
          text: builder.clean(stringOf(asked.question) ?? '', MAX_LENGTH.line),
        }))
    }
    if (state.hasItems) return
    builder.addIfOwnTool(name)
    if (name === 'apply_patch') builder.openCall(id, { changes: changesOfTool(input) })
    const run = SHELL_TOOL.test(name)
      ? { command: commandOf(args.cmd ?? args.command), cwd: stringOf(args.workdir) }
      : commandInCode(code)
    if (run) builder.openCall(id, run)
    if (name === 'write_stdin' || name === 'wait') {
      const running =
        name === 'wait' ? `cell ID ${JSON.stringify(args.cell_id)}` : `session ID ${JSON.stringify(args.session_id)}`
      state.polls = [...state.polls, { id, running: running.replaceAll('"', '').slice(0, 64) }].slice(-MAX_POLLS)
    }
  }

  private takeOutput(id: string, text: string): void {
    const { builder, state } = this
    if (state.hasItems && state.questions.length === 0) return
    const { output, metadata, answers } = fieldsOf(argumentsOf(text))
    for (const question of answers ? state.questions.splice(0) : []) {
      const chosen = stringsOf(fieldsOf(fieldsOf(answers)[question.id]).answers)
      builder.add({ kind: 'prompt', via: 'answer', question: question.text, text: chosen.join(', ') })
    }
    const callId = state.polls.find((poll) => poll.id === id)?.running ?? id
    const [header = ''] = text.split('\nOutput:\n', 1)
    const running = STILL_RUNNING.exec(header)?.[1]
    if (running) builder.leaveRunning(callId, running, text)
    else builder.closeCall(callId, outcomeOf(header, fieldsOf(metadata).exit_code), stringOf(output) ?? text)
  }
}
