import { HARNESS_BY_NAME } from './by-name.ts'
import { claudeCode } from './claude-code/index.ts'
import type { Harness } from './harness.ts'

export { findHarness, harnessNamed } from './by-name.ts'

export const HARNESSES: Harness[] = [...HARNESS_BY_NAME.values()].map((load) => load())

/** What `init` sets up when it finds no agent, and what examples name. */
export const DEFAULT_HARNESS = claudeCode
