import { parseJson } from '../../util/text.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { LONGEST } from '../shared/clean.ts'
import { todosEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, stringsOf, textsOf } from '../shared/fields.ts'
import { patchedPaths } from '../shared/patch.ts'

const MOST_QUESTIONS = 20
const SHELL_TOOL = /^(exec_command|shell|shell_command)$/
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m
const PLAN_FIELD = /\b(step|status)["']?\s*:\s*(["'`])((?:\\.|(?!\2)[^\\]){0,2000})\2/g

export interface CallState {
  /** Older versions wrote no items, so their commands and edits are read from the model's calls. */
  hasItems?: boolean
  /** Those that wait for an answer, redacted. */
  questions: { id: string; text: string }[]
}

/** `['bash', '-lc', script]` is that script. */
export function commandOf(command: unknown): string {
  const words = stringsOf([command].flat())
  return words.length >= 3 && /^-(l?c|Command)$/.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ')
}

/** In code mode a plan is only in the JavaScript that the model wrote. */
function planInCode(code: string): Fields[] {
  const call = code.split('update_plan(').slice(1).at(-1) ?? ''
  const plan: Fields[] = []
  for (const [, key = '', , value = ''] of call.matchAll(PLAN_FIELD)) {
    const last = plan.at(-1)
    const field = { [key]: value.replace(/\\(["'`\\])/g, '$1') }
    if (last && !(key in last)) Object.assign(last, field)
    else plan.push(field)
  }
  return plan
}

/** Takes from the model's view what the user's view lacks. */
export class ModelCalls {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: CallState,
  ) {}

  take(item: Fields): void {
    const id = stringOf(item.call_id)
    if (!id) return
    if (typeof item.name === 'string') this.takeCall(id, item.name, stringOf(item.arguments ?? item.input) ?? '')
    else this.takeOutput(id, textsOf(item.output).join('\n'))
  }

  private takeCall(id: string, name: string, input: string): void {
    const { builder, state } = this
    const args = fieldsOf(name === 'exec' ? { plan: planInCode(input) } : parseJson(input))
    if ((name === 'update_plan' || name === 'exec') && listOf(args.plan).length > 0) {
      builder.add(todosEntry(args.plan, 'step'))
    }
    if (name === 'request_user_input') {
      state.questions = listOf(args.questions)
        .slice(0, MOST_QUESTIONS)
        .map(fieldsOf)
        .map((asked) => ({
          id: builder.clean(stringOf(asked.id) ?? '', LONGEST.todo),
          text: builder.clean(stringOf(asked.question) ?? '', LONGEST.line),
        }))
    }
    if (state.hasItems) return
    if (name === 'apply_patch') builder.openCall(id, { paths: patchedPaths(stringOf(args.input) ?? input) })
    if (SHELL_TOOL.test(name)) builder.openCall(id, { command: commandOf(args.cmd ?? args.command) })
  }

  private takeOutput(id: string, text: string): void {
    const { builder, state } = this
    if (state.hasItems && state.questions.length === 0) return
    const { output, metadata, answers } = fieldsOf(parseJson(text))
    for (const question of answers ? state.questions.splice(0) : []) {
      const chosen = stringsOf(fieldsOf(fieldsOf(answers)[question.id]).answers)
      builder.add({ kind: 'prompt', via: 'answer', question: question.text, text: chosen.join(', ') })
    }
    const exitCode = fieldsOf(metadata).exit_code ?? Number(EXIT_CODE.exec(text)?.[1] ?? 0)
    const failed = exitCode !== 0 || text.startsWith('apply_patch verification failed')
    builder.closeCall(id, failed ? 'failed' : 'succeeded', stringOf(output) ?? text)
  }
}
