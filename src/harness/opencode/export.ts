import type { Conversation } from '../../conversation/turn.ts'
import type { ConversationBuilder } from '../shared/builder.ts'
import { changesOfTool, linesOfDiff } from '../shared/changes.ts'
import { promptEntry, todosEntry } from '../shared/entries.ts'
import { countOf, type Fields, fieldsOf, isFields, listOf, stringOf, stringsOf, timeOf } from '../shared/fields.ts'
import { inTag } from '../shared/tags.ts'

const KNOWN_PART = /^(text|reasoning|tool|patch|step-start|step-finish|compaction|file|agent|subtask|snapshot|retry)$/
const UNTITLED = /^New session - \d/
const PLAN_FILE = /[\\/]\.?opencode[\\/]plans[\\/]/
const FEEDBACK = /rejected permission .*? with the following feedback: (.+)/s
/** A slash command is stored as its expansion, which for Baton's own opens with this mark. */
const COMMAND = /^<!-- (\/[\w-]+.*?) -->/s

/** The messages of each subagent's session that are still to be read, by its id. Baton adds them to its exports. */
type Subagents = Map<unknown, Fields[]>

/** A subagent can be resumed, so each call takes only the messages that were written before it ended. */
function takeTask(builder: ConversationBuilder, state: Fields, subagents: Subagents): void {
  const waiting = subagents.get(fieldsOf(state.metadata).sessionId) ?? []
  const end = countOf(fieldsOf(state.time).end) || Number.POSITIVE_INFINITY
  const later = waiting.findIndex(({ info }) => countOf(fieldsOf(fieldsOf(info).time).created) > end)
  builder.asSubagent(() => {
    for (const { info, parts } of waiting.splice(0, later < 0 ? waiting.length : later)) {
      takeMessage(builder, fieldsOf(info), listOf(parts).map(fieldsOf), subagents)
    }
  })
  const output = stringOf(state.output) ?? ''
  builder.addReport(inTag(output, 'task_result') ?? output.split('<task_metadata>')[0])
}

function takeTool(builder: ConversationBuilder, tool: unknown, state: Fields): void {
  const input = fieldsOf(state.input)
  const metadata = fieldsOf(state.metadata)
  const feedback = FEEDBACK.exec(stringOf(state.error) ?? '')?.[1]
  if (feedback) builder.add({ kind: 'prompt', via: 'rejection', text: feedback })
  if (state.status !== 'completed') return
  builder.addIfOwnTool(tool)

  switch (tool) {
    case 'bash': {
      // A command that fails is still `completed`. One that was killed has a null exit code.
      const outcome = Number(metadata.exit) || metadata.exit === null ? 'failed' : 'succeeded'
      builder.addCall(
        { command: stringOf(input.command) ?? '', cwd: stringOf(input.workdir) },
        outcome,
        stringOf(state.output),
      )
      break
    }
    case 'write':
    case 'edit':
    case 'multiedit': {
      const path = stringOf(input.filePath)
      if (path && PLAN_FILE.test(path)) builder.add({ kind: 'plan', text: stringOf(input.content) ?? '' })
      else if (path)
        builder.addCall(
          { changes: [{ path, lines: linesOfDiff(metadata.diff) ?? changesOfTool(input)[0]?.lines }] },
          'succeeded',
        )
      break
    }
    case 'patch':
    case 'apply_patch':
      builder.addCall({ changes: changesOfTool(input) }, 'succeeded')
      break
    case 'todowrite':
      builder.add(todosEntry(input.todos, 'content'))
      break
    case 'question':
      for (const [index, asked] of listOf(input.questions).entries()) {
        const chosen = stringsOf(listOf(metadata.answers)[index])
        builder.add({
          kind: 'prompt',
          via: 'answer',
          question: stringOf(fieldsOf(asked).question),
          text: chosen.join(', '),
        })
      }
  }
}

const spokenText = (part: Fields): string =>
  part.type === 'text' && !part.synthetic && !part.ignored ? (stringOf(part.text) ?? '') : ''

function takeMessage(builder: ConversationBuilder, info: Fields, parts: Fields[], subagents: Subagents): void {
  const { created, completed } = fieldsOf(info.time)
  const text = parts.map(spokenText).join('\n').trim()
  builder.at(timeOf(completed ?? created))
  if (info.role === 'user' && text) builder.add(promptEntry(COMMAND.exec(text)?.[1] ?? text))
  if (info.role !== 'assistant') return
  if (info.summary === true) {
    builder.add({ kind: 'compaction', summary: text })
    return
  }
  builder.describe({ model: stringOf(info.modelID) })
  for (const part of parts) {
    if (part.tool === 'task') takeTask(builder, fieldsOf(part.state), subagents)
    else if (part.type === 'tool') takeTool(builder, part.tool, fieldsOf(part.state))
    else builder.add({ kind: 'reply', text: spokenText(part) })
  }
}

function takeUsage(builder: ConversationBuilder, tokens: Fields): void {
  const cache = fieldsOf(tokens.cache)
  builder.addUsage({
    input: countOf(tokens.input),
    output: countOf(tokens.output) + countOf(tokens.reasoning),
    cacheRead: countOf(cache.read),
    cacheWrite: countOf(cache.write),
  })
}

/** `opencode run` forbids its session to ask questions, since nobody is there to answer. */
function automationOf({ parentID, permission }: Fields): Conversation['automation'] {
  if (parentID) return 'internal'
  const cannotAsk = listOf(permission)
    .map(fieldsOf)
    .some((rule) => rule.permission === 'question' && rule.action === 'deny')
  return cannotAsk ? 'headless' : undefined
}

/** Reads what `opencode export` prints. */
export function takeExport(document: Fields, builder: ConversationBuilder): void {
  const session = fieldsOf(document.info)
  const title = stringOf(session.title)
  builder.countRecord(Array.isArray(document.messages))
  builder.at(timeOf(fieldsOf(session.time).created))
  builder.describe({
    id: stringOf(session.id),
    cwd: stringOf(session.directory),
    title: title && !UNTITLED.test(title) ? title : undefined,
  })
  builder.setAutomation(automationOf(session))
  const subagents: Subagents = new Map(
    Object.entries(fieldsOf(document.subagents)).map(([id, own]) => [id, listOf(own).map(fieldsOf)]),
  )

  // Messages that were undone stay until the next prompt.
  const firstUndone = stringOf(fieldsOf(session.revert).messageID)
  let isUndone = false
  for (const message of listOf(document.messages).map(fieldsOf)) {
    const info = fieldsOf(message.info)
    const parts = listOf(message.parts).map(fieldsOf)
    builder.countRecord((info.role === 'user' || info.role === 'assistant') && Array.isArray(message.parts))
    for (const part of parts) builder.countRecord(KNOWN_PART.test(stringOf(part.type) ?? ''))
    if (isFields(info.tokens)) takeUsage(builder, info.tokens)
    isUndone ||= firstUndone !== undefined && info.id === firstUndone
    if (!isUndone) takeMessage(builder, info, parts, subagents)
  }
}
