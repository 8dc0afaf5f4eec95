import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, skillsIn } from '../shared/installables.ts'
import { AGENT, cursorHome } from './names.ts'

const HOOKS_FILE = '.cursor/hooks.json'
const HOOKS = hooksOf(AGENT, {
  'session-start': 'sessionStart',
  prompt: 'beforeSubmitPrompt',
  stop: 'stop',
  'pre-compact': 'preCompact',
  'session-end': 'sessionEnd',
})

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['cursor-agent', 'cursor'], [cursorHome(env), join(root, '.cursor')], env),

  installables: (_scope, skills) => [
    { kind: 'json-key', path: HOOKS_FILE, purpose: 'hooks', at: ['version'], value: 1 },
    ...HOOKS.map(({ name, command }) => hookItem(HOOKS_FILE, name, { command })),
    mcpServerIn('.cursor/mcp.json'),
    ...skillsIn(skills, '.cursor'),
  ],

  pendingSteps: () => [],
}
