import type { ConversationBuilder } from '../shared/builder.ts'
import { changesOfTool } from '../shared/changes.ts'
import { promptEntry, todosEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import { describedFormat } from '../shared/jsonl.ts'
import { inTag } from '../shared/tags.ts'

const EDIT_TOOL = /^(Write|(Multi)?(Edit|StrReplace)|EditNotebook|Delete|ApplyPatch)$/

/** No results are recorded, so every edit counts as made, and no command has an outcome. */
function takeCall(builder: ConversationBuilder, { name, input }: Fields): void {
  const args = fieldsOf(input)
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

function takeMessage(builder: ConversationBuilder, { role, message, type }: Fields): boolean {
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
    for (const block of listOf(content).map(fieldsOf)) if (block.type === 'tool_use') takeCall(builder, block)
  } else {
    return type === 'turn_ended'
  }
  return content !== undefined
}

export const cursorFormat = (id: string) => describedFormat({ id }, takeMessage)
