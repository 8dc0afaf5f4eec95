import { join } from 'node:path'
import type { HookEvent, Installable, Installer, Scope } from '../harness.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, skillsIn } from '../shared/installables.ts'
import { inAnyShell, MCP_NAME, mcpServer, plainProjectHook } from '../shared/invocation.ts'
import { homeOf } from '../shared/places.ts'
import { jsonFile, namesPlugin, noticeFile, PLUGIN, PRINT_NOTICE_FILE, pluginFolder } from '../shared/plugin.ts'
import { AGENT, codexHome } from './names.ts'
import { enabledPlugins, trustOf } from './trust.ts'

/** Codex reads files through its shell. */
const FILE_TOOLS = 'Bash|apply_patch'
const EVENT_NAMES = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  file: 'PostToolUse',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
  'session-end': 'SessionEnd',
}
const HOOKS = { agent: AGENT, events: EVENT_NAMES, fileTools: FILE_TOOLS, whenMissing: PRINT_NOTICE_FILE }

const SETTINGS: Partial<Record<HookEvent, object>> = {
  // The cap counts bytes, so it would cut a brief that is not in English.
  'session-start': { additionalContextLimit: 0 },
  // In seconds, and the most that this event allows.
  'session-end': { timeout: 3 },
}

/**
 * Codex skips a reworded hook until the user approves it again, so a project's commands must stay as they are.
 * They need not look further for the launcher: they run where the session started, which is in their own project.
 */
const hooksFor = (scope: Scope) =>
  hooksOf(HOOKS, scope).map((hook) => ({
    ...hook,
    command: scope === 'local' || scope === 'team' ? plainProjectHook(AGENT, hook.event) : hook.command,
    commandWindows: inAnyShell(hook.command),
  }))

const hooksIn = (path: string, scope: Scope): Installable[] =>
  hooksFor(scope).map(({ command, commandWindows, matching, ...hook }) =>
    hookItem(path, hook, {
      ...matching,
      hooks: [{ type: 'command', command, commandWindows, timeout: 15, ...SETTINGS[hook.event] }],
    }),
  )

const MARKETPLACE = {
  name: PLUGIN.name,
  plugins: [{ name: PLUGIN.name, source: { source: 'local', path: `./${pluginFolder(AGENT)}` } }],
}

function approvalStep(unapproved: readonly string[]): string[] {
  if (unapproved.length === 0) return []
  return [`Start codex and approve Baton's hooks (${unapproved.join(', ')}). Until then it skips them in silence.`]
}

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['codex'], [codexHome(env), join(root, '.codex')], env),

  installables(scope, skills, env) {
    const folder = scope === 'global' ? codexHome(env) : '.codex'
    return [
      ...hooksIn(`${folder}/hooks.json`, scope),
      {
        kind: 'toml-table',
        path: `${folder}/config.toml`,
        purpose: 'MCP server',
        at: ['mcp_servers', MCP_NAME],
        value: mcpServer(scope),
      },
      ...skillsIn(skills, scope === 'global' ? join(homeOf(env), '.agents') : '.agents'),
    ]
  },

  plugin: {
    files: (skills) => [
      jsonFile('.agents/plugins/marketplace.json', 'marketplace', MARKETPLACE),
      jsonFile(`${pluginFolder(AGENT)}/.codex-plugin/plugin.json`, 'manifest', PLUGIN),
      ...hooksIn(`${pluginFolder(AGENT)}/hooks/hooks.json`, 'plugin'),
      noticeFile(AGENT),
      mcpServerIn(`${pluginFolder(AGENT)}/.mcp.json`, 'plugin'),
      ...skillsIn(skills, pluginFolder(AGENT)),
    ],
    isInstalled: (env) => namesPlugin(enabledPlugins(env)),
  },

  pendingSteps(root, env, origin) {
    const trust = trustOf(root, env)
    if (origin === 'plugin') return trust.ofPlugin ? [] : approvalStep(Object.values(EVENT_NAMES))
    const file = join(origin === 'global' ? codexHome(env) : join(root, '.codex'), 'hooks.json')
    const unapproved = Object.values(EVENT_NAMES).filter((name) => !trust.approves(file, name))
    return [
      ...(origin === 'global' || trust.ofProject ? [] : ['Start codex in this folder and trust the project.']),
      ...approvalStep(unapproved),
    ]
  },
}
