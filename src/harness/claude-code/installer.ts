import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { HOOK_EVENTS, type Installable, type Installer, type Skill } from '../harness.ts'
import { hookCommand, MCP_NAME, MCP_SERVER } from '../shared/commands.ts'
import { findProgram } from '../shared/places.ts'
import { skillFile } from '../shared/skill-file.ts'
import { configFolder } from './folders.ts'
import { claudeCode, EVENT_NAMES } from './index.ts'

/** Only this file's hooks run in a session that starts in a subdirectory or a linked worktree. */
const LOCAL_SETTINGS = '.claude/settings.local.json'
const TEAM_SETTINGS = '.claude/settings.json'
/** Without a timeout of its own, the last hook is killed after a second and a half. */
const TIMEOUT_SECONDS = 15

const hooks = (path: string): Installable[] =>
  HOOK_EVENTS.map((event) => ({
    kind: 'json-item',
    path,
    purpose: 'hooks',
    at: ['hooks', EVENT_NAMES[event]],
    value: { hooks: [{ type: 'command', command: hookCommand(claudeCode.name, event), timeout: TIMEOUT_SECONDS }] },
  }))

/**
 * The arguments are pasted in before a shell sees the text, so only a quoted here-document keeps them inert.
 * `git baton` also works where Baton is not on the PATH, through the alias that `init` then sets.
 */
const preloading = (command: string): string =>
  ['```!', `git baton ${command} <<'BATON_ARGUMENTS'`, '$ARGUMENTS', 'BATON_ARGUMENTS', '```', '', ''].join('\n')

function slashCommand(skill: Skill): Installable {
  const { name, instructions, commands, preload } = skill
  const allowed = [...commands.map((command) => `git-baton ${command}`), ...(preload ? [`git baton ${preload}`] : [])]
  const content = skillFile(skill, (preload ? preloading(preload) : '') + instructions, {
    'allowed-tools': allowed.map((command) => `Bash(${command}:*)`),
  })
  return { kind: 'file', path: `.claude/skills/${name}/SKILL.md`, purpose: `/${name}`, content }
}

export const installer: Installer = {
  isPresent: (root, env) =>
    Boolean(findProgram('claude', env)) || [configFolder(env), join(root, '.claude')].some(existsSync),

  installables(scope, skills) {
    const purpose = 'MCP server'
    const everywhere: Installable[] = [
      { kind: 'json-key', path: '.mcp.json', purpose, at: ['mcpServers', MCP_NAME], value: MCP_SERVER },
      ...skills.map(slashCommand),
    ]
    if (scope === 'team') return [...hooks(TEAM_SETTINGS), ...everywhere]
    return [
      ...hooks(LOCAL_SETTINGS),
      { kind: 'json-item', path: LOCAL_SETTINGS, purpose, at: ['enabledMcpjsonServers'], value: MCP_NAME },
      ...everywhere,
    ]
  },

  pendingSteps: () => [],
}
