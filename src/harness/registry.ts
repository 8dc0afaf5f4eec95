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

export const HARNESSES: Harness[] = [claudeCode, codex, geminiCli, opencode, copilotCli, kiro, antigravity, cursor]

/** What `init` sets up when it finds no agent, and what examples name. */
export const DEFAULT_HARNESS = claudeCode

export const findHarness = (name: string): Harness | undefined => HARNESSES.find((harness) => harness.name === name)

export function harnessNamed(name: string): Harness {
  const harness = findHarness(name)
  if (harness) return harness
  const names = HARNESSES.map((known) => known.name)
  throw new UsageError(`There is no agent named "${name}".`, {
    hint: didYouMean(name, names) ?? `The agents are: ${names.join(', ')}.`,
  })
}
