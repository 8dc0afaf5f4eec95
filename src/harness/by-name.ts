import { UsageError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { antigravity } from './antigravity/index.ts'
import { claudeCode } from './claude-code/index.ts'
import { codex } from './codex/index.ts'
import { copilotCli } from './copilot-cli/index.ts'
import { cursor } from './cursor/index.ts'
import { geminiCli } from './gemini-cli/index.ts'
import type { Harness } from './harness.ts'
import { kiro } from './kiro/index.ts'
import { opencode } from './opencode/index.ts'

/** A module is evaluated at its first use, so a hook that looks up its own agent here loads no other. */
export const HARNESS_BY_NAME = new Map<string, () => Harness>([
  ['claude-code', () => claudeCode],
  ['codex', () => codex],
  ['gemini-cli', () => geminiCli],
  ['opencode', () => opencode],
  ['copilot-cli', () => copilotCli],
  ['kiro', () => kiro],
  ['antigravity', () => antigravity],
  ['cursor', () => cursor],
])

export const findHarness = (name: string): Harness | undefined => HARNESS_BY_NAME.get(name)?.()

export function harnessNamed(name: string): Harness {
  const harness = findHarness(name)
  if (harness) return harness
  const names = [...HARNESS_BY_NAME.keys()]
  throw new UsageError(`There is no agent named "${name}".`, {
    hint: didYouMean(name, names) ?? `The agents are: ${names.join(', ')}.`,
  })
}
