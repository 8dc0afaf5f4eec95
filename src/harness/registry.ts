import { UsageError } from '../errors.ts'
import { claudeCode } from './claude-code/index.ts'
import type { Harness } from './harness.ts'

/** Every supported agent. The first is the one that `init` sets up when it finds none. */
export const HARNESSES: Harness[] = [claudeCode]

export const findHarness = (name: string): Harness | undefined => HARNESSES.find((harness) => harness.name === name)

export function harnessNamed(name: string): Harness {
  const harness = findHarness(name)
  if (harness) return harness
  throw new UsageError(`There is no agent named "${name}".`, {
    hint: `The agents are: ${HARNESSES.map((known) => known.name).join(', ')}.`,
  })
}
