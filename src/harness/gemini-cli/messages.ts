import { dirname, join } from 'node:path'
import type { ConversationBuilder } from '../shared/builder.ts'
import { promptEntry } from '../shared/entries.ts'
import { countOf, type Fields, fieldsOf, isFields, listOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import { withoutInjected } from '../shared/injected.ts'
import type { JsonlFormat, RecordParser } from '../shared/jsonl.ts'
import { isPlainId, takeSubagentFile } from '../shared/subagents.ts'
import { inTag } from '../shared/tags.ts'
import { inclusiveUsage } from '../shared/usage.ts'
import { reportOf, takeToolCall } from './tools.ts'

const MAX_TAKEN = 600
const MAX_PROMPTS = 300
const MACHINE_TEXT =
  /^(<session_context>|System: |I ran the following shell command:|\[The previous response was interrupted)/
const SNAPSHOT = /^<(state_snapshot|scratchpad)>/
/** The program appends the files that a prompt names with `@`. */
const ATTACHMENTS = '--- Content from referenced files ---'

interface State {
  /** A message is written again as it grows. These parts of recent ones are already in the conversation. */
  taken: string[]
  /** Where a rewind can go back to. The opening words are redacted. */
  prompts: { id: string; turn: number; opening: string }[]
  /** After a compression's snapshot, the kept messages are repeated under new ids, up to the next patch. */
  inCopies?: boolean
}

function textOf(content: unknown): string {
  const spoken = Array.isArray(content) ? content.filter((part) => !fieldsOf(part).thought) : content
  return withoutInjected(textsOf(spoken).join('\n')).trim()
}

/** Reads the log of operations. Patches only reword or drop what was already read, so they are not applied. */
class ChatParser implements RecordParser {
  constructor(
    private readonly builder: ConversationBuilder,
    private readonly state: State,
    private readonly path: string,
  ) {}

  isRecord = (value: Fields): boolean => 'timestamp' in value && 'content' in value

  take(record: Fields): boolean {
    if (typeof record.type === 'string') return this.takeMessage(record)
    if (typeof record.$rewindTo === 'string') this.rewind(record.$rewindTo)
    else if (isFields(record.$patch)) this.state.inCopies = false
    else if (isFields(record.$set) || 'sessionId' in record) this.takeDetails(fieldsOf(record.$set ?? record))
    else return false
    return true
  }

  private takeDetails(details: Fields): void {
    this.builder.at(timeOf(details.startTime))
    this.builder.describe({ id: stringOf(details.sessionId), title: stringOf(details.summary) })
    if (details.kind === 'subagent') this.builder.setAutomation('internal')
    for (const message of listOf(details.messages)) this.takeMessage(fieldsOf(message))
  }

  private takeMessage(message: Fields): boolean {
    const id = (stringOf(message.id) ?? `${this.builder.conversation.records}`).slice(0, 64)
    this.builder.at(timeOf(message.timestamp))
    if (message.type === 'user') this.takeUser(id, message)
    else if (message.type === 'gemini') this.takeModel(id, message)
    else return /^(info|warning|error)$/.test(stringOf(message.type) ?? '')
    return typeof message.content === 'string' || Array.isArray(message.content)
  }

  private takeUser(id: string, message: Fields): void {
    const { builder, state } = this
    const [text = ''] = (textOf(message.displayContent) || textOf(message.content)).split(ATTACHMENTS)
    if (!text || MACHINE_TEXT.test(text) || !this.isNew(id)) return
    if (SNAPSHOT.test(text)) {
      state.inCopies = true
      builder.add({ kind: 'compaction', summary: inTag(text, 'state_snapshot') })
      return
    }
    const opening = builder.clean(text, 80)
    const turn = state.inCopies ? state.prompts.findLast((known) => known.opening === opening)?.turn : builder.nextTurn
    if (turn) state.prompts = [...state.prompts, { id, turn, opening }].slice(-MAX_PROMPTS)
    if (!state.inCopies) builder.add(promptEntry(text))
  }

  private takeModel(id: string, { content, tokens, toolCalls, model }: Fields): void {
    const { builder, state } = this
    builder.describe({ model: stringOf(model) })
    if (isFields(tokens) && this.isNew(`${id} usage`)) {
      // Copies have no usage, so a message with usage ends them, even if the patch that should end them was lost.
      state.inCopies = false
      const output = countOf(tokens.output) + countOf(tokens.thoughts)
      builder.addUsage(inclusiveUsage({ input: tokens.input, output, cacheRead: tokens.cached }))
    }
    if (state.inCopies) return
    const text = textOf(content)
    if (text && !MACHINE_TEXT.test(text) && this.isNew(id)) builder.add({ kind: 'reply', text })
    for (const [index, call] of listOf(toolCalls).map(fieldsOf).entries()) {
      const isOver = call.status === 'success' || call.status === 'error' || call.status === 'cancelled'
      if (isOver && this.isNew(`${id} ${stringOf(call.id)?.slice(-64) ?? index}`)) this.takeCall(call)
    }
  }

  private takeCall(call: Fields): void {
    const { builder } = this
    const { id } = builder.conversation
    takeToolCall(builder, call)
    if (isPlainId(id) && isPlainId(call.agentId)) {
      const path = join(dirname(this.path), id, `${call.agentId}.jsonl`)
      takeSubagentFile(builder, path, chatFormat(path))
    }
    builder.addReport(reportOf(call))
  }

  private rewind(id: string): void {
    const turn = this.state.prompts.find((prompt) => prompt.id === id)?.turn
    if (!turn) return
    this.builder.rewind(turn)
    this.state.prompts = this.state.prompts.filter((prompt) => prompt.turn < turn)
  }

  private isNew(part: string): boolean {
    const { taken } = this.state
    if (taken.includes(part)) return false
    if (taken.push(part) > MAX_TAKEN) taken.shift()
    return true
  }
}

export const chatFormat = (path: string, cwd?: string): JsonlFormat<State> => ({
  initialState: () => ({ taken: [], prompts: [] }),
  parser(builder, state) {
    builder.describe({ cwd })
    return new ChatParser(builder, state, path)
  },
})
