import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { hookFile, hooksOf, isInstalled, skillsIn } from '../shared/installables.ts'
import { MCP_NAME, MCP_SERVER } from '../shared/invocation.ts'
import { AGENT, kiroHome } from './names.ts'

const hooks = (names: Parameters<typeof hooksOf>[1]) => ({
  version: 'v1',
  hooks: hooksOf(AGENT, names).map(({ event, name, command }) => ({
    name: `baton-${event}`,
    trigger: name,
    action: { type: 'command', command },
  })),
})

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['kiro-cli', 'kiro'], [kiroHome(env), join(root, '.kiro')], env),

  installables: (_scope, skills) => [
    hookFile(
      '.kiro/hooks/baton.json',
      hooks({ 'session-start': 'SessionStart', prompt: 'UserPromptSubmit', stop: 'Stop' }),
    ),
    // Older versions lack these triggers, and might refuse a whole file that names them.
    hookFile('.kiro/hooks/baton-compact.json', hooks({ 'pre-compact': 'PreCompact' })),
    hookFile('.kiro/hooks/baton-end.json', hooks({ 'session-end': 'SessionEnd' })),
    {
      kind: 'json-key',
      path: '.kiro/settings/mcp.json',
      purpose: 'MCP server',
      at: ['mcpServers', MCP_NAME],
      value: { ...MCP_SERVER, autoApprove: skills.flatMap(({ approvedTools = [] }) => approvedTools) },
    },
    ...skillsIn(skills, '.kiro'),
  ],

  pendingSteps: () => [],
}
