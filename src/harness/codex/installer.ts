import { join } from 'node:path'
import type { HookEvent, Installer } from '../harness.ts'
import { hookItem, hooksOf, isInstalled, skillsIn } from '../shared/installables.ts'
import { MCP_NAME, MCP_SERVER } from '../shared/invocation.ts'
import { AGENT, codexHome } from './names.ts'
import { HOOKS_FILE, trustOf } from './trust.ts'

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
const HOOKS = hooksOf(AGENT, EVENT_NAMES, FILE_TOOLS)

const SETTINGS: Partial<Record<HookEvent, object>> = {
  // The cap counts bytes, so it would cut a brief that is not in English.
  'session-start': { additionalContextLimit: 0 },
  // In seconds, and the most that this event allows.
  'session-end': { timeout: 3 },
}

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['codex'], [codexHome(env), join(root, '.codex')], env),

  installables: (_scope, skills) => [
    ...HOOKS.map(({ command, matching, ...hook }) =>
      hookItem(HOOKS_FILE, hook, {
        ...matching,
        hooks: [{ type: 'command', command, timeout: 15, ...SETTINGS[hook.event] }],
      }),
    ),
    {
      kind: 'toml-table',
      path: '.codex/config.toml',
      purpose: 'MCP server',
      at: ['mcp_servers', MCP_NAME],
      value: MCP_SERVER,
    },
    ...skillsIn(skills),
  ],

  pendingSteps(root, env) {
    const trust = trustOf(root, env)
    const unapproved = HOOKS.filter(({ name, command }) => !trust.approves(name, command)).map(({ name }) => name)
    return [
      ...(trust.ofProject ? [] : ['Start codex in this folder and trust the project.']),
      ...(unapproved.length === 0
        ? []
        : [`Start codex and approve Baton's hooks (${unapproved.join(', ')}). Until then it skips them in silence.`]),
    ]
  },
}
