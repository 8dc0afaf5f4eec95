import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { hooksOf, isInstalled, mcpServerIn, skillsIn } from '../shared/installables.ts'
import { AGENT, antigravityHome } from './names.ts'

const TIMEOUT_SECONDS = 10
const HOOKS = hooksOf(AGENT, { prompt: 'PreInvocation', stop: 'Stop' })

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['agy'], [antigravityHome(env), join(root, '.agents/hooks.json')], env),

  installables: (_scope, skills) => [
    {
      kind: 'json-key',
      path: '.agents/hooks.json',
      purpose: 'hooks',
      at: ['baton'],
      value: Object.fromEntries(
        HOOKS.map(({ name, command }) => [name, [{ type: 'command', command, timeout: TIMEOUT_SECONDS }]]),
      ),
    },
    mcpServerIn('.agents/mcp_config.json'),
    ...skillsIn(skills),
  ],

  pendingSteps: () => [],
}
