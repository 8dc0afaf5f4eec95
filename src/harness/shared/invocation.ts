import type { HookEvent } from '../harness.ts'

/** Where `init` writes a script that starts Baton without the PATH, relative to the common git dir. */
export const LAUNCHER = 'baton/bin/git-baton'

/** The same on every machine, so it can be committed, and silent and successful where Baton is missing. */
export function hookCommand(agent: string, event: HookEvent): string {
  const call = `hook ${agent} ${event} 2>/dev/null`
  return `git-baton ${call} || "$(git rev-parse --git-common-dir 2>/dev/null)/${LAUNCHER}" ${call} || true`
}

/** The name under which the MCP server is registered, and how an agent starts it. */
export const MCP_NAME = 'baton'
export const MCP_SERVER = { command: 'git-baton', args: ['mcp'] }
