import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listFolder } from '../../util/files.ts'
import type { Env, Installable, Installer, Scope } from '../harness.ts'
import { fieldsOf } from '../shared/fields.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, readAgentSettings, skillsIn } from '../shared/installables.ts'
import { inAnyShell, MCP_NAME, mcpServer } from '../shared/invocation.ts'
import { startedIn } from '../shared/places.ts'
import { jsonFile, PLUGIN, PROGRAM_MISSING, pluginFolder } from '../shared/plugin.ts'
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
// Gemini shows the user any output that is not JSON.
const HOOKS = { agent: AGENT, events: EVENT_NAMES, fileTools: FILE_TOOLS, whenMissing: `echo ${PROGRAM_MISSING}` }

const hooksIn = (path: string, scope: Scope): Installable[] =>
  hooksOf(HOOKS, scope).map(({ command, matching, ...hook }) =>
    hookItem(path, hook, {
      ...matching,
      ...(hook.event === 'pre-compact' && { matcher: 'manual' }),
      hooks: [
        { name: `baton-${hook.event}`, type: 'command', command: inAnyShell(command), timeout: TIMEOUT_MILLISECONDS },
      ],
    }),
  )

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

  installables(scope, skills, env) {
    const settings = scope === 'global' ? join(geminiHome(env), 'settings.json') : SETTINGS
    const skillsFolder = scope === 'global' ? join(geminiHome(env), '../.agents') : '.agents'
    return [...hooksIn(settings, scope), mcpServerIn(settings, scope), ...skillsIn(skills, skillsFolder)]
  },

  plugin: {
    files: (skills) => [
      jsonFile(`${pluginFolder(AGENT)}/gemini-extension.json`, 'manifest', {
        ...PLUGIN,
        mcpServers: { [MCP_NAME]: mcpServer('plugin') },
      }),
      ...hooksIn(`${pluginFolder(AGENT)}/hooks/hooks.json`, 'plugin'),
      ...skillsIn(skills, pluginFolder(AGENT)),
    ],
    isInstalled: (env) => existsSync(join(geminiHome(env), 'extensions', PLUGIN.name)),
  },

  pendingSteps: (root, env, origin) => [
    ...(origin !== 'project' || isTrusted(root, env)
      ? []
      : ['Start gemini in this folder and trust it. Until then no hook or MCP server runs.']),
    ...[...new Set([join(root, SETTINGS), join(geminiHome(env), 'settings.json')])]
      .filter(hasHooksOff)
      .map((path) => `Turn hooks on: hooksConfig.enabled is false in ${path}.`),
  ],
}
