import { dirname, join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Env, Installer } from '../harness.ts'
import { fieldsOf } from '../shared/fields.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, readAgentSettings, skillsIn } from '../shared/installables.ts'
import { startedIn } from '../shared/places.ts'
import { AGENT, geminiHome } from './names.ts'

const SETTINGS = '.gemini/settings.json'
const TIMEOUT_MILLISECONDS = 15_000
const FILE_TOOLS = '^(read_file|write_file|replace)$'
const EVENT_NAMES = {
  'session-start': 'SessionStart',
  prompt: 'BeforeAgent',
  file: 'AfterTool',
  stop: 'AfterAgent',
  'pre-compact': 'PreCompress',
  'session-end': 'SessionEnd',
}
const HOOKS = hooksOf(AGENT, EVENT_NAMES, FILE_TOOLS)

function isTrusted(root: string, env: Env): boolean {
  const { security } = readAgentSettings(join(geminiHome(env), 'settings.json'))
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'true' || fieldsOf(fieldsOf(security).folderTrust).enabled === false)
    return true
  const [, nearestRule] =
    Object.entries(readAgentSettings(join(geminiHome(env), 'trustedFolders.json')))
      .filter(([folder, rule]) => startedIn([rule === 'TRUST_PARENT' ? dirname(folder) : folder])(root))
      .sort(([a], [b]) => b.length - a.length)[0] ?? []
  return nearestRule === 'TRUST_FOLDER' || nearestRule === 'TRUST_PARENT'
}

const hasHooksOff = (path: string): boolean => fieldsOf(readAgentSettings(path).hooksConfig).enabled === false

export const installer: Installer = {
  isPresent(root, env) {
    // Antigravity keeps its files in the same folder.
    const names = listFolder(geminiHome(env))
    const isShared = names.some((name) => name.startsWith('antigravity'))
    return isInstalled(['gemini'], [join(geminiHome(env), isShared ? 'tmp' : ''), join(root, '.gemini')], env)
  },

  installables: (_scope, skills) => [
    ...HOOKS.map(({ event, name, command, matching }) =>
      hookItem(
        SETTINGS,
        { event, name },
        {
          ...matching,
          ...(event === 'pre-compact' && { matcher: 'manual' }),
          hooks: [{ name: `baton-${event}`, type: 'command', command, timeout: TIMEOUT_MILLISECONDS }],
        },
      ),
    ),
    mcpServerIn(SETTINGS),
    ...skillsIn(skills),
  ],

  pendingSteps: (root, env) => [
    ...(isTrusted(root, env)
      ? []
      : ['Start gemini in this folder and trust it. Until then no hook or MCP server runs.']),
    ...[join(root, SETTINGS), join(geminiHome(env), 'settings.json')]
      .filter(hasHooksOff)
      .map((path) => `Turn hooks on: hooksConfig.enabled is false in ${path}.`),
  ],
}
