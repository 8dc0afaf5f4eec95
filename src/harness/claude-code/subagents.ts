import { join } from 'node:path'
import { type Fields, fieldsOf, stringOf, textsOf } from '../shared/fields.ts'
import { isPlainId } from '../shared/subagents.ts'
import { inTag } from '../shared/tags.ts'

export interface Finished {
  id: unknown
  report?: string
}

/** A subagent that ran in the background ends with such a notification. So does a command, which has no result. */
export const notifiedIn = (text: string): Finished | undefined =>
  /^<(task|agent)-notification>/.test(text)
    ? { id: /<(?:task|agent)-id>([^<]+)/.exec(text)?.[1], report: inTag(text, 'result') }
    : undefined

/** The subagent whose end this record reports: as a tool's result, as a message from it, or as a notification. */
export function finishedSubagent(record: Fields): Finished | undefined {
  const { agentId, status, content, task } = fieldsOf(record.toolUseResult)
  if (agentId) return status === 'async_launched' ? undefined : { id: agentId, report: textsOf(content).join('\n') }
  const awaited = fieldsOf(task)
  if (awaited.task_type === 'local_agent' && awaited.status === 'completed') {
    return { id: awaited.task_id, report: stringOf(awaited.result ?? awaited.output) }
  }
  const origin = fieldsOf(record.origin)
  if (origin.handback)
    return { id: origin.from, report: stringOf(origin.body)?.replace(/^\[Subagent hand-back\].*\n/, '') }
  return notifiedIn(textsOf(fieldsOf(record.message).content ?? record.prompt)[0] ?? '')
}

export const subagentFile = (transcript: string, id: unknown): string =>
  isPlainId(id) ? join(transcript.replace(/\.jsonl$/, ''), 'subagents', `agent-${id}.jsonl`) : ''
