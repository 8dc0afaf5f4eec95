import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, skillsIn } from '../shared/installables.ts'
import { AGENT, cursorHome } from './names.ts'

const HOOKS_FILE = '.cursor/hooks.json'
const FILE_TOOLS = 'Read|Write'
const EVENT_NAMES = {
  'session-start': 'sessionStart',
  prompt: 'beforeSubmitPrompt',
  file: 'postToolUse',
  stop: 'stop',
  'pre-compact': 'preCompact',
  'session-end': 'sessionEnd',
}
const HOOKS = hooksOf(AGENT, EVENT_NAMES, FILE_TOOLS)

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['cursor-agent', 'cursor'], [cursorHome(env), join(root, '.cursor')], env),

  installables: (_scope, skills) => [
    { kind: 'json-key', path: HOOKS_FILE, purpose: 'hooks', at: ['version'], value: 1 },
    ...HOOKS.map(({ command, matching, ...hook }) => hookItem(HOOKS_FILE, hook, { command, ...matching })),
    mcpServerIn('.cursor/mcp.json'),
    ...skillsIn(skills, '.cursor'),
  ],

  pendingSteps: () => [],
}
