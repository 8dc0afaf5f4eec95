import { parseJson } from '../../util/text.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { changesOfTool, linesOfDiff } from '../shared/changes.ts'
import { todosEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf } from '../shared/fields.ts'
import { withoutInjected } from '../shared/injected.ts'

const PLAN_FILE = /[\\/]\.gemini[\\/]tmp[\\/].*[\\/]plans[\\/]/
/** A command that fails still has the status `success`. The program's own lines come after the output. */
const FAILURE =
  /(^|\n)(Exit Code|Signal): (?!0\b|\(none\)).+(\n(Signal|Background PIDs|Process Group PGID|<\/untrusted_context>).*)*\s*$/
const FEEDBACK = /^Plan rejected\. User feedback: (.+?)(?:\n\nThe plan is stored.*)?$/s

/** What an after-tool hook printed is appended to the result. */
function outputOf(call: Fields): string {
  const { response } = fieldsOf(fieldsOf(listOf(call.result)[0]).functionResponse)
  return withoutInjected(stringOf(fieldsOf(response).output) ?? '').trimEnd()
}

/** What a subagent handed back, if this is a call to one. It may be wrapped in an object of one field. */
export function reportOf(call: Fields): string | undefined {
  const result = /^Subagent '.*' finished\.\n.*\nResult:\n([\s\S]+)/.exec(outputOf(call))?.[1]
  const [only, another] = Object.values(fieldsOf(parseJson(result ?? '')))
  return (another === undefined && stringOf(only)) || result
}

/** Takes a tool call that is over. It holds its own result. */
export function takeToolCall(builder: ConversationBuilder, call: Fields): void {
  const args = fieldsOf(call.args)
  const output = outputOf(call)
  if (call.status !== 'success') return
  builder.addIfOwnTool(call.name)

  switch (call.name) {
    case 'run_shell_command':
      builder.addCall(
        { command: stringOf(args.command) ?? '', cwd: stringOf(args.dir_path ?? args.directory) },
        FAILURE.test(output.slice(-1000)) ? 'failed' : args.is_background ? 'unknown' : 'succeeded',
        output.replace(/^Output: /m, ''),
      )
      break
    case 'write_file':
    case 'replace': {
      const { filePath, fileDiff } = fieldsOf(call.resultDisplay)
      const path = stringOf(filePath) ?? stringOf(args.file_path)
      if (path && PLAN_FILE.test(path)) builder.add({ kind: 'plan', text: stringOf(args.content) ?? '' })
      else if (path)
        builder.addCall(
          { changes: [{ path, lines: linesOfDiff(fileDiff) ?? changesOfTool(args)[0]?.lines }] },
          'succeeded',
        )
      break
    }
    case 'write_todos':
      builder.add(todosEntry(args.todos, 'description'))
      break
    case 'update_topic':
      builder.describe({ title: stringOf(args.title) })
      break
    case 'exit_plan_mode':
      builder.add({ kind: 'prompt', via: 'rejection', text: FEEDBACK.exec(output)?.[1] ?? '' })
      break
    case 'ask_user': {
      const answers = fieldsOf(fieldsOf(parseJson(output)).answers)
      for (const [index, asked] of listOf(args.questions).entries()) {
        const question = stringOf(fieldsOf(asked).question)
        builder.add({ kind: 'prompt', via: 'answer', question, text: stringOf(answers[index]) ?? '' })
      }
    }
  }
}
