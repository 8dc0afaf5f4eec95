import { join } from 'node:path'
import type { Installable, Installer, Scope, Skill } from '../harness.ts'
import { isInstalled, skillsIn } from '../shared/installables.ts'
import { hookAttempt, MCP_NAME, mcpServer } from '../shared/invocation.ts'
import { homeOf } from '../shared/places.ts'
import { dataFolder } from './folders.ts'
import { AGENT } from './names.ts'
import plugin from './plugin.js?raw'

const SCHEMA = 'https://opencode.ai/config.json'

/** The plugin fills in the event. It saves no copy of a session while the command fails, as where Baton is off. */
const pluginText = (scope: Scope): string =>
  plugin
    .replace(`hook ${AGENT} EVENT`, (call) => (scope === 'global' ? `${call} --global` : call))
    .replace('HOOK_COMMAND', () => hookAttempt(AGENT, 'EVENT', scope))

/** The comment lets the transcript be read as the command that was typed. */
const slashCommand = (folder: string, { name, description, instructions }: Skill): Installable => ({
  kind: 'file',
  path: `${folder}/commands/${name}.md`,
  purpose: `/${name}`,
  content: `---\ndescription: ${JSON.stringify(description)}\n---\n\n<!-- /${name} $ARGUMENTS -->\n${instructions.trim()}\n`,
})

export const installer: Installer = {
  isPresent: (root, env) =>
    isInstalled(['opencode'], [dataFolder(env), join(root, '.opencode'), join(root, 'opencode.json')], env),

  installables(scope, skills, env) {
    const isGlobal = scope === 'global'
    const folder = isGlobal ? join(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'opencode') : '.opencode'
    const settings = {
      kind: 'json-key',
      path: isGlobal ? `${folder}/opencode.json` : 'opencode.json',
      purpose: 'MCP server',
    } as const
    const { command, args } = mcpServer(scope)
    return [
      { kind: 'file', path: `${folder}/plugins/baton.js`, purpose: 'hooks', content: pluginText(scope) },
      // OpenCode would add this itself, and the file would then outlive `uninstall`.
      { ...settings, at: ['$schema'], value: SCHEMA },
      { ...settings, at: ['mcp', MCP_NAME], value: { type: 'local', command: [command, ...args] } },
      ...skills.map((skill) => slashCommand(folder, skill)),
      ...skillsIn(skills, isGlobal ? join(homeOf(env), '.agents') : '.agents'),
    ]
  },

  pendingSteps: () => [],
}
