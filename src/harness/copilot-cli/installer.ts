import { join } from 'node:path'
import type { Env, Installer } from '../harness.ts'
import { stringsOf } from '../shared/fields.ts'
import { hookFile, hooksOf, isInstalled, mcpServerIn, readAgentSettings, skillsIn } from '../shared/installables.ts'
import { startedIn } from '../shared/places.ts'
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
const HOOKS = hooksOf(AGENT, EVENT_NAMES, FILE_TOOLS)

function isTrusted(root: string, env: Env): boolean {
  const { trustedFolders } = readAgentSettings(join(copilotHome(env), 'config.json'))
  const folders = stringsOf(trustedFolders)
  return env.COPILOT_ALLOW_ALL === 'true' || startedIn(folders)(root)
}

export const installer: Installer = {
  isPresent: (_root, env) => isInstalled(['copilot'], [copilotHome(env)], env),

  installables: (_scope, skills) => [
    hookFile('.github/hooks/baton.json', {
      version: 1,
      hooks: Object.fromEntries(
        HOOKS.map(({ name, command, matching }) => [name, [{ type: 'command', ...matching, bash: command }]]),
      ),
    }),
    mcpServerIn('.mcp.json'),
    ...skillsIn(skills),
  ],

  pendingSteps: (root, env) =>
    isTrusted(root, env)
      ? []
      : ['Start copilot in this folder and have it remember that you trust it. Until then no hook or MCP server runs.'],
}
