import type { ConversationBuilder } from '../shared/builder.ts'
import { promptEntry, todosEntry } from '../shared/entries.ts'
import { type Fields, fieldsOf, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import { describedFormat } from '../shared/jsonl.ts'
import { patchedPaths } from '../shared/patch.ts'
import { inTag } from '../shared/tags.ts'

/** No results are recorded, so every call counts as a success. */
function takeCall(builder: ConversationBuilder, { name, input }: Fields): void {
  const args = fieldsOf(input)
  const path = stringOf(args.path)
  if (name === 'Shell') builder.addCall({ command: stringOf(args.command) ?? '' }, 'succeeded')
  if (path && (name === 'Write' || name === 'StrReplace' || name === 'Delete')) {
    builder.addCall({ paths: [path] }, 'succeeded')
  }
  if (name === 'ApplyPatch') builder.addCall({ paths: patchedPaths(stringOf(input) ?? '') }, 'succeeded')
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
