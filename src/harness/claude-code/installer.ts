import { join } from 'node:path'
import type { Env, Installable, Installer, Scope, Skill } from '../harness.ts'
import { fieldsOf } from '../shared/fields.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn, readAgentSettings } from '../shared/installables.ts'
import { MCP_NAME } from '../shared/invocation.ts'
import { homeOf } from '../shared/places.ts'
import { jsonFile, namesPlugin, noticeFile, PLUGIN, PRINT_NOTICE_FILE, pluginFolder } from '../shared/plugin.ts'
import { skillFile } from '../shared/skill-file.ts'
import { configFolder } from './folders.ts'
import { AGENT, EVENT_NAMES } from './names.ts'

/** Only this file's hooks run in a session that starts in a subdirectory or a linked worktree. */
const LOCAL_SETTINGS = '.claude/settings.local.json'
const TEAM_SETTINGS = '.claude/settings.json'
/** Without a timeout of its own, the last hook is killed after a second and a half. */
const TIMEOUT_SECONDS = 15
const FILE_TOOLS = 'Read|Edit|MultiEdit|Write|NotebookEdit'
const HOOKS = { agent: AGENT, events: EVENT_NAMES, fileTools: FILE_TOOLS, whenMissing: PRINT_NOTICE_FILE }

/** The commands are POSIX on Windows too, where Claude Code runs them in the Bash that comes with git. */
const hooks = (path: string, scope: Scope): Installable[] =>
  hooksOf(HOOKS, scope).map(({ command, matching, ...hook }) =>
    hookItem(path, hook, { ...matching, hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] }),
  )

/**
 * The arguments are pasted in before a shell sees the text, so only a quoted here-document keeps them inert.
 * `git baton` also works where Baton is not on the PATH, through the alias that `init` then sets.
 */
const preloading = (command: string): string =>
  ['```!', `git baton ${command} <<'BATON_ARGUMENTS'`, '$ARGUMENTS', 'BATON_ARGUMENTS', '```', '', ''].join('\n')

function slashCommand(folder: string, skill: Skill): Installable {
  const { name, instructions, commands, preload } = skill
  const allowed = [...commands.map((command) => `git-baton ${command}`), ...(preload ? [`git baton ${preload}`] : [])]
  const content = skillFile(skill, (preload ? preloading(preload) : '') + instructions, {
    'allowed-tools': allowed.map((command) => `Bash(${command}:*)`),
  })
  return { kind: 'file', path: `${folder}/skills/${name}/SKILL.md`, purpose: `/${name}`, content }
}

/** A skill's `allowed-tools` hold only while it runs, and an agent records without loading one. */
const approvals = (path: string, skills: readonly Skill[]): Installable[] =>
  skills
    .flatMap(({ approvedTools, commands }) =>
      approvedTools
        ? [
            ...approvedTools.map((tool) => `mcp__${MCP_NAME}__${tool}`),
            ...commands.map((command) => `Bash(git-baton ${command}:*)`),
          ]
        : [],
    )
    .map((value) => ({ kind: 'json-item', path, purpose: 'recording', at: ['permissions', 'allow'], value }))

const userSettings = (env: Env) => join(configFolder(env), 'settings.json')

function globalInstallables(skills: readonly Skill[], env: Env): Installable[] {
  // Only the tools are approved. They are absent where Baton is off, whereas the commands would run anywhere.
  const withoutCommands = skills.map((skill) => ({ ...skill, commands: [] }))
  return [
    ...hooks(userSettings(env), 'global'),
    ...approvals(userSettings(env), withoutCommands),
    mcpServerIn(join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json'), 'global'),
    ...skills.map((skill) => slashCommand(configFolder(env), skill)),
  ]
}

const MARKETPLACE = {
  name: PLUGIN.name,
  description: PLUGIN.description,
  owner: { name: 'Baton' },
  plugins: [{ name: PLUGIN.name, description: PLUGIN.description, source: `./${pluginFolder(AGENT)}` }],
}

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['claude'], [configFolder(env), join(root, '.claude')], env),

  installables(scope, skills, env) {
    if (scope === 'global') return globalInstallables(skills, env)
    const everywhere = [mcpServerIn('.mcp.json', scope), ...skills.map((skill) => slashCommand('.claude', skill))]
    if (scope === 'team') return [...hooks(TEAM_SETTINGS, scope), ...everywhere]
    return [
      ...hooks(LOCAL_SETTINGS, scope),
      {
        kind: 'json-item',
        path: LOCAL_SETTINGS,
        purpose: 'MCP server',
        at: ['enabledMcpjsonServers'],
        value: MCP_NAME,
      },
      ...approvals(LOCAL_SETTINGS, skills),
      ...everywhere,
    ]
  },

  plugin: {
    files: (skills) => [
      jsonFile('.claude-plugin/marketplace.json', 'marketplace', MARKETPLACE),
      jsonFile(`${pluginFolder(AGENT)}/.claude-plugin/plugin.json`, 'manifest', {
        ...PLUGIN,
        author: MARKETPLACE.owner,
      }),
      ...hooks(`${pluginFolder(AGENT)}/hooks/hooks.json`, 'plugin'),
      noticeFile(AGENT),
      mcpServerIn(`${pluginFolder(AGENT)}/.mcp.json`, 'plugin'),
      ...skills.map((skill) => slashCommand(pluginFolder(AGENT), skill)),
    ],
    isInstalled(env) {
      const plugins = fieldsOf(readAgentSettings(userSettings(env)).enabledPlugins)
      return namesPlugin(Object.keys(plugins).filter((id) => plugins[id]))
    },
  },

  pendingSteps: () => [],
}
