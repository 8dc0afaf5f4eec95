import { join } from 'node:path'
import type { Env, Installer } from '../harness.ts'
import { stringsOf } from '../shared/fields.ts'
import { hookFile, hooksOf, isInstalled, mcpServerIn, readAgentSettings, skillsIn } from '../shared/installables.ts'
import { inAnyShell } from '../shared/invocation.ts'
import { homeOf, startedIn } from '../shared/places.ts'
import { AGENT, copilotHome } from './names.ts'

const FILE_TOOLS = 'view|edit|create|apply_patch'
const EVENT_NAMES = {
  'session-start': 'sessionStart',
  prompt: 'userPromptSubmitted',
  file: 'postToolUse',
  stop: 'agentStop',
  'pre-compact': 'preCompact',
  'session-end': 'sessionEnd',
}
const HOOKS = { agent: AGENT, events: EVENT_NAMES, fileTools: FILE_TOOLS }

function isTrusted(root: string, env: Env): boolean {
  const { trustedFolders } = readAgentSettings(join(copilotHome(env), 'config.json'))
  const folders = stringsOf(trustedFolders)
  return env.COPILOT_ALLOW_ALL === 'true' || startedIn(folders)(root)
}

export const installer: Installer = {
  isPresent: (_root, env) => isInstalled(['copilot'], [copilotHome(env)], env),

  installables(scope, skills, env) {
    const handlers = hooksOf(HOOKS, scope).map(({ name, command, matching }) => [
      name,
      [{ type: 'command', ...matching, bash: command, powershell: inAnyShell(command) }],
    ])
    const isGlobal = scope === 'global'
    return [
      hookFile(`${isGlobal ? copilotHome(env) : '.github'}/hooks/baton.json`, {
        version: 1,
        hooks: Object.fromEntries(handlers),
      }),
      mcpServerIn(isGlobal ? join(copilotHome(env), 'mcp-config.json') : '.mcp.json', scope),
      ...skillsIn(skills, isGlobal ? join(homeOf(env), '.agents') : '.agents'),
    ]
  },

  pendingSteps: (root, env, origin) =>
    origin !== 'project' || isTrusted(root, env)
      ? []
      : ['Start copilot in this folder and have it remember that you trust it. Until then no hook or MCP server runs.'],
}
