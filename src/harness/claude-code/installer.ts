import { join } from 'node:path'
import type { Installable, Installer, Skill } from '../harness.ts'
import { hookItem, hooksOf, isInstalled, mcpServerIn } from '../shared/installables.ts'
import { MCP_NAME } from '../shared/invocation.ts'
import { skillFile } from '../shared/skill-file.ts'
import { configFolder } from './folders.ts'
import { AGENT, EVENT_NAMES } from './names.ts'

/** Only this file's hooks run in a session that starts in a subdirectory or a linked worktree. */
const LOCAL_SETTINGS = '.claude/settings.local.json'
const TEAM_SETTINGS = '.claude/settings.json'
/** Without a timeout of its own, the last hook is killed after a second and a half. */
const TIMEOUT_SECONDS = 15
const FILE_TOOLS = 'Read|Edit|MultiEdit|Write|NotebookEdit'

const hooks = (path: string): Installable[] =>
  hooksOf(AGENT, EVENT_NAMES, FILE_TOOLS).map(({ command, matching, ...hook }) =>
    hookItem(path, hook, { ...matching, hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] }),
  )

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

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['claude'], [configFolder(env), join(root, '.claude')], env),

  installables(scope, skills) {
    const everywhere = [mcpServerIn('.mcp.json'), ...skills.map(slashCommand)]
    if (scope === 'team') return [...hooks(TEAM_SETTINGS), ...everywhere]
    return [
      ...hooks(LOCAL_SETTINGS),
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

  pendingSteps: () => [],
}
