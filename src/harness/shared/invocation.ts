import type { HookEvent, Scope } from '../harness.ts'
import { GLOBAL_FOLDER } from './origin.ts'

/** The commands by which agents start Baton. Each is the same on every machine, so that it can be committed. */

/** Where `init` writes a script that starts Baton without the PATH, relative to the common git dir. */
export const LAUNCHER = 'baton/bin/git-baton'
const CLONE_LAUNCHER = `$(git rev-parse --git-common-dir)/${LAUNCHER}`
const GLOBAL_LAUNCHER = `~/${GLOBAL_FOLDER}/bin/git-baton`

/** Looks upwards for a clone with a launcher, since the agent may have gone into a submodule or a nested repository. */
const throughLauncher = (call: string): string =>
  `(while b=${CLONE_LAUNCHER}; do [ -x "$b" ] && exec "$b" ${call}; [ "$PWD" != / ] && cd .. || break; done; exit 1)`

/** A POSIX command that runs the hook, and fails silently where Baton is missing. */
export function hookAttempt(agent: string, event: HookEvent | 'EVENT', scope: Scope): string {
  const call = `hook ${agent} ${event} --${scope === 'local' || scope === 'team' ? 'project' : scope}`
  const global = `${GLOBAL_LAUNCHER} ${call} 2>/dev/null`
  if (scope === 'global') return global
  // The global launcher comes first, because it turns other folders away without starting Node.
  if (scope === 'plugin') return `${global} || test -x ${GLOBAL_LAUNCHER} || git-baton ${call} 2>/dev/null`
  return `git-baton ${call} 2>/dev/null || ${throughLauncher(call)} 2>/dev/null`
}

/** The shorter wording of a project's hook, for an agent whose hooks always run in the project that they belong to. */
export function plainProjectHook(agent: string, event: HookEvent): string {
  const call = `hook ${agent} ${event} 2>/dev/null`
  return `git-baton ${call} || "$(git rev-parse --git-common-dir 2>/dev/null)/${LAUNCHER}" ${call} || true`
}

/**
 * The same POSIX command for PowerShell as well: git runs an alias in its own `sh` on every system.
 * Windows PowerShell 5.1 loses double quotes inside an argument, so an empty IFS keeps paths whole in their place.
 * In a submodule git points GIT_DIR at that repository, which would hide those around it.
 */
export const inAnyShell = (command: string): string =>
  `git -c 'alias.baton-hook=!IFS=; unset GIT_DIR GIT_WORK_TREE; ${command.replaceAll('"', '')}' baton-hook; exit 0`

/** The name under which the MCP server is registered. */
export const MCP_NAME = 'baton'

export const mcpServer = (scope: Scope) => ({
  command: 'git-baton',
  args: scope === 'global' || scope === 'plugin' ? ['mcp', `--${scope}`] : ['mcp'],
})
