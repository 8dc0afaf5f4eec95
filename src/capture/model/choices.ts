import type { Config } from '../../config/resolve.ts'
import { findHarness, HARNESSES } from '../../harness/registry.ts'
import { UsageError, UserError } from '../../util/errors.ts'
import { findProgram } from '../../util/programs.ts'

/** The values of `llm.compaction.llm`: no model, the Anthropic API, or the login of an agent that can be isolated. */
export const LLMS = ['none', 'anthropic', ...HARNESSES.flatMap(({ name, summariser }) => (summariser ? name : []))]

export function checkConfiguredLlm(config: Config): void {
  const key = 'llm.compaction.llm'
  if (LLMS.includes(config[key])) return
  throw new UserError(`${key} must be one of ${LLMS.join(', ')}, not ${JSON.stringify(config[key])}.`, {
    hint: `It is set in the ${config.sources[key]} configuration.`,
  })
}

/** The value of an `--llm` option. */
export function checkedLlm(typed: string | undefined): string | undefined {
  if (typed === undefined || LLMS.includes(typed)) return typed
  throw new UsageError(`--llm takes one of ${LLMS.join(', ')}, not "${typed}".`)
}

/** Why this model cannot be called from here, if it cannot. */
export function obstacleTo(llm: string, env = process.env): string | undefined {
  if (llm === 'anthropic')
    return env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN ? undefined : 'ANTHROPIC_API_KEY is not set'
  const program = findHarness(llm)?.launch(undefined, []).program
  return program && !findProgram(program, env) ? `${program} is not on the PATH` : undefined
}

export const describeObstacle = (obstacle: string): string =>
  `${obstacle} here. If that is so where you start your agent, sessions are distilled offline.`
