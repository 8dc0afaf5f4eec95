import type { Env, Harness } from './harness.ts'
import { HARNESSES } from './registry.ts'
import { stringOf } from './shared/fields.ts'

/** Defined when this environment is one of the agent's shells. The id is there if the agent exports it. */
export function shellSession({ shellVariables: { marks, ids } }: Harness, env: Env): { id?: string } | undefined {
  const id = ids.map((name) => stringOf(env[name])).find(Boolean)
  return id || marks.some((name) => env[name]) ? { id } : undefined
}

/** Every variable by which any agent's shell is known. The git hooks pass these on to the worker. */
export const sessionVariables = (): string[] =>
  HARNESSES.flatMap(({ shellVariables: { marks, ids } }) => [...marks, ...ids]).sort()
