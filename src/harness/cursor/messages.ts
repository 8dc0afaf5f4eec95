import { basename, dirname, join } from 'node:path'
import { fingerprintOf } from '../../conversation/fingerprint.ts'
import { listFolder } from '../../util/files.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { changesOfTool } from '../shared/changes.ts'
import { promptEntry, todosEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import type { JsonlFormat } from '../shared/jsonl.ts'
import { peek } from '../shared/peek.ts'
import { recordsOf, takeSubagentFile } from '../shared/subagents.ts'
import { inTag } from '../shared/tags.ts'

const MAX_TASKS = 20
const HEAD_BYTES = 64 * 1024
const EDIT_TOOL = /^(Write|(Multi)?(Edit|StrReplace)|EditNotebook|Delete|ApplyPatch)$/

interface State {
  /** Fingerprints of the tasks that were given to subagents in the last record. */
  tasks: number[]
}

const firstPromptIn = (path: string): string =>
  textsOf(fieldsOf(recordsOf(peek(path, HEAD_BYTES).split('\n', 1))[0]?.message).content).join('\n')

/** A call has no id, so a subagent's file is known by its first prompt, which is the task. */
function takeSubagents(builder: ConversationBuilder, state: State, transcript: string): void {
  const folder = join(dirname(transcript), 'subagents')
  for (const name of state.tasks.length > 0 ? listFolder(folder) : []) {
    const path = join(folder, name)
    const prompt = firstPromptIn(path)
    const key = fingerprintOf(inTag(prompt, 'user_query') ?? prompt)
    if (key === undefined || !state.tasks.includes(key)) continue
    builder.addReport(takeSubagentFile(builder, path, cursorFormat(path)))
  }
  state.tasks = []
}

/** No results are recorded, so every edit counts as made, and no command has an outcome. */
function takeCall(builder: ConversationBuilder, state: State, { name, input }: Fields): void {
  const args = fieldsOf(input)
  const task = (name === 'Task' || name === 'Subagent') && fingerprintOf(stringOf(args.prompt) ?? '')
  if (task) state.tasks = [...state.tasks, task].slice(-MAX_TASKS)
  builder.addIfOwnTool(name, args.server, args.toolName)
  if (name === 'Shell') {
    builder.addCall({ command: stringOf(args.command) ?? '', cwd: stringOf(args.working_directory) }, 'unknown')
  }
  if (EDIT_TOOL.test(stringOf(name) ?? '')) builder.addCall({ changes: changesOfTool(input) }, 'succeeded')
  if (name === 'CreatePlan') builder.add({ kind: 'plan', text: stringOf(args.plan) ?? '' })
  // A merge names only the todos that changed, and often without their text.
  if (name === 'TodoWrite' && !args.merge) builder.add(todosEntry(args.todos, 'content'))
}

/** Such as `Tuesday, Aug 4, 2026, 3:14 PM (UTC+2)`. A date parser would take the zone's brackets for a comment. */
const timeIn = (text: string): string | undefined => timeOf(inTag(text, 'timestamp')?.replace(/[()]/g, ''))

function takeMessage(builder: ConversationBuilder, state: State, { role, message, type }: Fields): boolean {
  const { content } = fieldsOf(message)
  const text = textsOf(content).join('\n')
  if (role === 'user') {
    builder.at(timeIn(text))
    // Text outside the query, such as rules and attachments, is the program's own.
    const query = inTag(text, 'user_query') ?? (text.startsWith('<') ? '' : text)
    builder.add(promptEntry(query))
  } else if (role === 'assistant') {
    builder.at(builder.conversation.endedAt)
    builder.add({ kind: 'reply', text: text.replace(/\[REDACTED\]\s*$/, '') })
    for (const block of listOf(content).map(fieldsOf)) if (block.type === 'tool_use') takeCall(builder, state, block)
  } else {
    return type === 'turn_ended'
  }
  return content !== undefined
}

export const cursorFormat = (path: string): JsonlFormat<State> => ({
  initialState: () => ({ tasks: [] }),
  parser(builder, state) {
    builder.describe({ id: basename(path, '.jsonl') })
    if (basename(dirname(path)) === 'subagents') builder.setAutomation('internal')
    return {
      take(record) {
        // The record after a task's call is written when the subagent has finished.
        takeSubagents(builder, state, path)
        return takeMessage(builder, state, record)
      },
    }
  },
})
