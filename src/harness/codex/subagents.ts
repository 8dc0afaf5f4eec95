import { dirname, join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import { parseJson } from '../../util/text.ts'
import { DAY_MS } from '../../util/time.ts'
import { argumentsOf, type Fields, fieldsOf, stringOf, textsOf, timeOf } from '../shared/fields.ts'
import { isPlainId } from '../shared/subagents.ts'
import { inTag } from '../shared/tags.ts'

interface Finished {
  id: unknown
  report?: string
}

const completedIn = (statuses: unknown): Finished[] =>
  Object.entries(fieldsOf(statuses)).flatMap(([id, status]) =>
    'completed' in fieldsOf(status) ? { id, report: stringOf(fieldsOf(status).completed) } : [],
  )

/** The subagents whose end a record reports: as an item, as the result of waiting for them, or as a notification. */
export function finishedSubagents(payload: Fields): Finished[] {
  const item = fieldsOf(payload.item)
  if (item.type === 'SubAgentActivity') return item.kind === 'completed' ? [{ id: item.agent_thread_id }] : []
  if (item.agents_states) return completedIn(item.agents_states)
  if (stringOf(payload.output)?.startsWith('{"status"'))
    return completedIn(fieldsOf(argumentsOf(payload.output)).status)
  const notice = payload.role === 'user' && inTag(textsOf(payload.content)[0] ?? '', 'subagent_notification')
  if (!notice) return []
  const { agent_id, agent_path, status } = fieldsOf(parseJson(notice))
  return completedIn({ [stringOf(agent_id ?? agent_path) ?? '']: status })
}

/** Rollouts are filed by local date, and a thread's id opens with the time at which it began. */
export function subagentRollout(parent: string, id: unknown): string | undefined {
  if (!isPlainId(id)) return undefined
  const began = Number.parseInt(id.replace('-', '').slice(0, 12), 16)
  const days = [0, -DAY_MS, DAY_MS].flatMap(
    (shift) =>
      timeOf(began + shift)
        ?.slice(0, 10)
        .replaceAll('-', '/') ?? [],
  )
  for (const folder of [dirname(parent), ...days.map((day) => join(dirname(parent), '../../..', day))]) {
    const name = listFolder(folder).find((each) => each.endsWith(`-${id}.jsonl`))
    if (name && join(folder, name) !== parent) return join(folder, name)
  }
  return undefined
}

/** A forked subagent's file first repeats its parent's turns. Ids sort by time, so its own turns' are above its id. */
export function withoutInherited(records: Fields[]): Fields[] {
  const { id, forked_from_id } = fieldsOf(records[0]?.payload)
  if (!forked_from_id || typeof id !== 'string') return records
  const first = records.findIndex(({ payload }) => (stringOf(fieldsOf(payload).turn_id) ?? '') > id)
  return records.filter((_, index) => index === 0 || (first >= 0 && index >= first))
}
