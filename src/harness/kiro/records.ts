import { dirname, join } from 'node:path'
import type { ConversationBuilder, Details } from '../shared/builder.ts'
import { changesOfTool } from '../shared/changes.ts'
import { promptEntry } from '../shared/entries.ts'
import {
  argumentsOf,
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
import { withoutInjected } from '../shared/injected.ts'
import type { JsonlFormat } from '../shared/jsonl.ts'
import { isPlainId, takeSubagentFile } from '../shared/subagents.ts'

const MAX_PROMPTS = 300
const IGNORED =
  /^(session_\w+|turn_(start|end)|usage_summary|context_snapshot|\w*interaction\w*|steering\w*|sub_agent\w*|\w*Hook\w+|agent_note|system|error)$/
const SHELL_TOOL = /^(shell|bash|run_command|execute_?(bash|pwsh|cmd))$/i
const EDIT_TOOL = /^(write|edit|fs_?(write|append)|str_?replace|delete_?file)$/i
const FAILURE = /^Exit Code: (?!0$)-?\d+$/m

interface State {
  /** The rows that a return to a checkpoint can name. */
  prompts: { id: string; turn: number }[]
}

function openCall(builder: ConversationBuilder, id: unknown, name: unknown, input: unknown): void {
  const args = fieldsOf(argumentsOf(input))
  const tool = stringOf(name) ?? ''
  builder.addIfOwnTool(tool)
  const cwd = stringOf(args.cwd ?? args.working_dir)
  if (SHELL_TOOL.test(tool)) builder.openCall(stringOf(id) ?? '', { command: stringOf(args.command) ?? '', cwd })
  if (EDIT_TOOL.test(tool)) builder.openCall(stringOf(id) ?? '', { changes: changesOfTool(args) })
}

function closeCall(builder: ConversationBuilder, id: unknown, failed: boolean, output: string): void {
  builder.closeCall(stringOf(id) ?? '', failed || FAILURE.test(output) ? 'failed' : 'succeeded', output)
}

function addPrompt(builder: ConversationBuilder, text: string, via?: 'queued'): void {
  builder.add(promptEntry(withoutInjected(text), via))
}

/** Kiro writes `user` rows of its own: for hooks, for notifications, and to pass on what was typed in mid-turn. */
function isFromPerson(row: Fields, event: Fields, text: string): boolean {
  const marks = fieldsOf(fieldsOf(event._meta ?? row._meta).kiro)
  const isMarked = marks.syntheticUserMessageReason ?? marks.steeringClearedIds ?? marks.notification
  return !isMarked && event.source !== 'hook' && !text.startsWith('[notification/')
}

function takeTombstone(builder: ConversationBuilder, state: State, { kind, effectiveFromMessageId }: Fields): void {
  const follows = builder.conversation.turns.at(-1)?.entries.at(-1)?.kind
  if (kind === 'summarization' && follows !== 'compaction') builder.add({ kind: 'compaction' })
  const undone = state.prompts.find(({ id }) => id === effectiveFromMessageId)
  if (kind === 'checkpoint_revert' && undone) builder.rewind(undone.turn)
}

/** Reads a row that CLI 3 or IDE 1 wrote. */
function takeEvent(builder: ConversationBuilder, state: State, row: Fields, event: Fields): boolean {
  const text = textsOf(event.content).join('\n')
  switch (event.type) {
    case 'user': {
      if (!isFromPerson(row, event, text)) break
      const prompt = { id: stringOf(row.id)?.slice(0, 128) ?? '', turn: builder.nextTurn }
      state.prompts = [...state.prompts, prompt].slice(-MAX_PROMPTS)
      addPrompt(builder, text, event.source === 'steer' ? 'queued' : undefined)
      break
    }
    case 'assistant': {
      const operation = event.operationType ?? 'Say'
      if (operation === 'Summary') builder.add({ kind: 'compaction', summary: text })
      else if (operation === 'Say' || operation === 'Print') builder.add({ kind: 'reply', text })
      else return operation === 'Reasoning'
      break
    }
    case 'tool_call':
      openCall(builder, event.toolCallId, event.toolName, event.args)
      break
    case 'tool_result':
      closeCall(builder, event.toolCallId, event.success === false, text)
      break
    case 'tombstone':
      takeTombstone(builder, state, event)
      break
    default:
      return IGNORED.test(stringOf(event.type) ?? '')
  }
  return true
}

const blocksOf = (content: unknown, kind: string): unknown[] =>
  listOf(content).flatMap((block) => (fieldsOf(block).kind === kind ? [fieldsOf(block).data] : []))

const textOf = (content: unknown): string => stringsOf(blocksOf(content, 'text')).join('\n')

/** Reads a row that CLI 2 wrote. */
function takeMessage(builder: ConversationBuilder, kind: unknown, { content, meta, summary }: Fields): boolean {
  const seconds = countOf(fieldsOf(meta).timestamp)
  builder.at(seconds ? timeOf(seconds * 1000) : builder.conversation.endedAt)
  if (kind === 'Prompt') addPrompt(builder, textOf(content))
  else if (kind === 'AssistantMessage') builder.add({ kind: 'reply', text: textOf(content) })
  else if (kind === 'Compaction') builder.add({ kind: 'compaction', summary: stringOf(summary) })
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

function takeSubagent(builder: ConversationBuilder, transcript: string, { subSessionId, response }: Fields): void {
  const path = isPlainId(subSessionId) && join(dirname(transcript), 'sub-executions', `${subSessionId}.jsonl`)
  const lastReply = path ? takeSubagentFile(builder, path, kiroFormat(path, {})) : undefined
  builder.addReport(stringOf(response) ?? lastReply)
}

export const kiroFormat = (path: string, details: Details & { isSubagent?: boolean }): JsonlFormat<State> => ({
  initialState: () => ({ prompts: [] }),
  parser(builder, state) {
    builder.describe(details)
    if (details.isSubagent) builder.setAutomation('internal')
    return {
      take(row) {
        if (!isFields(row.payload)) return takeMessage(builder, row.kind, fieldsOf(row.data))
        builder.at(timeOf(row.timestamp))
        if (row.payload.type === 'sub_agent_complete') takeSubagent(builder, path, row.payload)
        return takeEvent(builder, state, row, row.payload)
      },
    }
  },
})
