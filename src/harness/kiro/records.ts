import type { ConversationBuilder, Details } from '../shared/builder.ts'
import { promptEntry } from '../shared/entries.ts'
import {
  countOf,
  type Fields,
  fieldsOf,
  isFields,
  listOf,
  stringOf,
  stringsOf,
  textsOf,
  timeOf,
} from '../shared/fields.ts'
import { describedFormat } from '../shared/jsonl.ts'
import { withoutTag } from '../shared/tags.ts'

const IGNORED = /^(session_\w+|turn_(start|end)|usage_summary|\w*interaction\w*|steering\w*|sub_agent\w*)$/
const SHELL_TOOL = /^(shell|bash|execute_?(bash|pwsh|cmd))$/i
const EDIT_TOOL = /^(write|edit|fs_?(write|append)|str_?replace|delete_?file)$/i
const FAILURE = /^Exit Code: (?!0$)-?\d+$/m

function openCall(builder: ConversationBuilder, id: unknown, name: unknown, input: unknown): void {
  const { command, path, targetFile } = fieldsOf(input)
  const file = stringOf(path ?? targetFile)
  const tool = stringOf(name) ?? ''
  if (SHELL_TOOL.test(tool)) builder.openCall(stringOf(id) ?? '', { command: stringOf(command) ?? '' })
  if (EDIT_TOOL.test(tool) && file) builder.openCall(stringOf(id) ?? '', { paths: [file] })
}

function closeCall(builder: ConversationBuilder, id: unknown, failed: boolean, output: string): void {
  builder.closeCall(stringOf(id) ?? '', failed || FAILURE.test(output) ? 'failed' : 'succeeded', output)
}

function addPrompt(builder: ConversationBuilder, text: string): void {
  builder.add(promptEntry(withoutTag(text, 'HOOK_INSTRUCTION')))
}

/** The engine of CLI 3 and IDE 1. */
function takeEvent(builder: ConversationBuilder, event: Fields): boolean {
  const text = textsOf(event.content).join('\n')
  switch (event.type) {
    case 'user':
      addPrompt(builder, text)
      break
    case 'assistant':
      if (event.operationType === 'Summary') builder.add({ kind: 'compaction', summary: text })
      else if ((event.operationType ?? 'Say') === 'Say') builder.add({ kind: 'reply', text })
      break
    case 'tool_call':
      openCall(builder, event.toolCallId, event.toolName, event.args)
      break
    case 'tool_result':
      closeCall(builder, event.toolCallId, event.success === false, text)
      break
    case 'tombstone': {
      const follows = builder.conversation.turns.at(-1)?.entries.at(-1)?.kind
      if (event.kind === 'summarization' && follows !== 'compaction') builder.add({ kind: 'compaction' })
      break
    }
    default:
      return IGNORED.test(stringOf(event.type) ?? '')
  }
  return true
}

const blocksOf = (content: unknown, kind: string): unknown[] =>
  listOf(content).flatMap((block) => (fieldsOf(block).kind === kind ? [fieldsOf(block).data] : []))

const textOf = (content: unknown): string => stringsOf(blocksOf(content, 'text')).join('\n')

/** The engine of CLI 2. */
function takeMessage(builder: ConversationBuilder, kind: unknown, { content, meta }: Fields): boolean {
  const seconds = countOf(fieldsOf(meta).timestamp)
  builder.at(seconds ? timeOf(seconds * 1000) : builder.conversation.endedAt)
  if (kind === 'Prompt') addPrompt(builder, textOf(content))
  else if (kind === 'AssistantMessage') builder.add({ kind: 'reply', text: textOf(content) })
  else if (kind !== 'ToolResults') return false
  for (const call of blocksOf(content, 'toolUse').map(fieldsOf))
    openCall(builder, call.toolUseId, call.name, call.input)
  for (const result of blocksOf(content, 'toolResult').map(fieldsOf)) {
    const structured = blocksOf(result.content, 'json').map(fieldsOf)
    const failed = structured.some(({ exit_status }) => /[1-9]/.test(stringOf(exit_status) ?? ''))
    const output = [textOf(result.content), ...structured.flatMap(({ stdout }) => stringOf(stdout) ?? [])].join('\n')
    closeCall(builder, result.toolUseId, failed || result.status === 'error', output)
  }
  return true
}

export const kiroFormat = (details: Details) =>
  describedFormat(details, (builder, record) => {
    if (!isFields(record.payload)) return takeMessage(builder, record.kind, fieldsOf(record.data))
    builder.at(timeOf(record.timestamp))
    return takeEvent(builder, record.payload)
  })
