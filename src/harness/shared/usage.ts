import type { Usage } from '../../conversation/turn.ts'
import { countOf } from './fields.ts'

/** For agents whose input count includes the cached tokens, which Baton keeps apart. */
export function inclusiveUsage(reported: Partial<Record<keyof Usage, unknown>>): Usage {
  const cacheRead = countOf(reported.cacheRead)
  const cacheWrite = countOf(reported.cacheWrite)
  const input = Math.max(0, countOf(reported.input) - cacheRead - cacheWrite)
  return { input, output: countOf(reported.output), cacheRead, cacheWrite }
}
