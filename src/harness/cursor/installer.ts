import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, skillsIn } from '../shared/installables.ts'
import { inAnyShell } from '../shared/invocation.ts'
import { AGENT, cursorHome } from './names.ts'

const FILE_TOOLS = 'Read|Write'
const EVENT_NAMES = {
  'session-start': 'sessionStart',
  prompt: 'beforeSubmitPrompt',
  file: 'postToolUse',
  stop: 'stop',
  'pre-compact': 'preCompact',
  'session-end': 'sessionEnd',
}
const HOOKS = { agent: AGENT, events: EVENT_NAMES, fileTools: FILE_TOOLS }

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['cursor-agent', 'cursor'], [cursorHome(env), join(root, '.cursor')], env),

  installables(scope, skills, env) {
    const folder = scope === 'global' ? cursorHome(env) : '.cursor'
    const hooksFile = `${folder}/hooks.json`
    return [
      { kind: 'json-key', path: hooksFile, purpose: 'hooks', at: ['version'], value: 1 },
      ...hooksOf(HOOKS, scope).map(({ command, matching, ...hook }) =>
        hookItem(hooksFile, hook, { command: inAnyShell(command), ...matching }),
      ),
      mcpServerIn(`${folder}/mcp.json`, scope),
      ...skillsIn(skills, folder),
    ]
  },

  pendingSteps: () => [],
}
