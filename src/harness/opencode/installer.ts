import { join } from 'node:path'
import type { Installable, Installer, Skill } from '../harness.ts'
import { isInstalled, skillsIn } from '../shared/installables.ts'
import { hookCommand, MCP_NAME, MCP_SERVER } from '../shared/invocation.ts'
import { dataFolder } from './folders.ts'
import { AGENT } from './names.ts'
import plugin from './plugin.js?raw'

const SCHEMA = 'https://opencode.ai/config.json'
/** The plugin fills in the event, and wants to know when Baton is missing. */
const COMMAND = hookCommand(AGENT, 'stop')
  .replaceAll(' stop ', ' EVENT ')
  .replace(/ \|\| true$/, '')

/** The comment lets the transcript be read as the command that was typed. */
const slashCommand = ({ name, description, instructions }: Skill): Installable => ({
  kind: 'file',
  path: `.opencode/commands/${name}.md`,
  purpose: `/${name}`,
  content: `---\ndescription: ${JSON.stringify(description)}\n---\n\n<!-- /${name} $ARGUMENTS -->\n${instructions.trim()}\n`,
})

export const installer: Installer = {
  isPresent: (root, env) =>
    isInstalled(['opencode'], [dataFolder(env), join(root, '.opencode'), join(root, 'opencode.json')], env),

  installables: (_scope, skills) => [
    {
      kind: 'file',
      path: '.opencode/plugins/baton.js',
      purpose: 'hooks',
      content: plugin.replace('HOOK_COMMAND', () => COMMAND),
    },
    // OpenCode would add this itself, and the file would then outlive `uninstall`.
    { kind: 'json-key', path: 'opencode.json', purpose: 'MCP server', at: ['$schema'], value: SCHEMA },
    {
      kind: 'json-key',
      path: 'opencode.json',
      purpose: 'MCP server',
      at: ['mcp', MCP_NAME],
      value: { type: 'local', command: [MCP_SERVER.command, ...MCP_SERVER.args] },
    },
    ...skills.map(slashCommand),
    ...skillsIn(skills),
  ],

  pendingSteps: () => [],
}
