import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { hooksOf, isInstalled, mcpServerIn, skillsIn } from '../shared/installables.ts'
import { AGENT, antigravityHome } from './names.ts'

const TIMEOUT_SECONDS = 10
const HOOKS = { agent: AGENT, events: { prompt: 'PreInvocation', stop: 'Stop' } }

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['agy'], [antigravityHome(env), join(root, '.agents/hooks.json')], env),

  installables(scope, skills, env) {
    const folder = scope === 'global' ? join(antigravityHome(env), '../config') : '.agents'
    const handlers = hooksOf(HOOKS, scope).map(({ name, command }) => [
      name,
      [{ type: 'command', command, timeout: TIMEOUT_SECONDS }],
    ])
    return [
      {
        kind: 'json-key',
        path: `${folder}/hooks.json`,
        purpose: 'hooks',
        at: ['baton'],
        value: Object.fromEntries(handlers),
      },
      mcpServerIn(`${folder}/mcp_config.json`, scope),
      ...skillsIn(skills, folder),
    ]
  },

  pendingSteps: () => [],
}
