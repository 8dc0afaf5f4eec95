import type { Usage } from '../../conversation/turn.ts'
import { countOf, type Fields, fieldsOf, stringOf } from '../shared/fields.ts'

const MAX_OPEN_MESSAGES = 16

/** What was counted for recent messages. */
export type CountedUsage = { id: string; usage: Usage }[]

/**
 * What this record adds to the count. Each block of a message is a record that repeats the message's usage,
 * and early versions wrote the first blocks before the count was final.
 */
export function newUsage(message: Fields, counted: CountedUsage): Usage {
  const id = stringOf(message.id)?.slice(0, 128)
  const known = counted.findLast((one) => one.id === id)
  const usage = known?.usage ?? { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
  if (id && !known && counted.push({ id, usage }) > MAX_OPEN_MESSAGES) counted.shift()

  function rise(key: keyof Usage, reported: unknown): number {
    const added = Math.max(0, countOf(reported) - usage[key])
    usage[key] += added
    return added
  }
  const reported = fieldsOf(message.usage)
  return {
    input: rise('input', reported.input_tokens),
    output: rise('output', reported.output_tokens),
    cacheRead: rise('cacheRead', reported.cache_read_input_tokens),
    cacheWrite: rise('cacheWrite', reported.cache_creation_input_tokens),
  }
}
