import { HARNESSES } from '../../harness/registry.ts'

/** The variables that the harnesses read to know an agent's shell, found by watching them read. */
export function sessionVariables(): string[] {
  const names = new Set<string>()
  // Once with all unset and once with all set, so that neither side of a condition is missed.
  for (const value of [undefined, '1']) {
    const env = new Proxy({}, { get: (_, name) => names.add(String(name)) && value })
    for (const harness of HARNESSES) harness.shellSession(env)
  }
  return [...names].sort()
}
