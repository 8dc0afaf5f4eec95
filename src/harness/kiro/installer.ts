import { join } from 'node:path'
import type { Installer } from '../harness.ts'
import { type HookDeclaration, hookFile, hooksOf, isInstalled, skillsIn } from '../shared/installables.ts'
import { MCP_NAME, mcpServer } from '../shared/invocation.ts'
import { AGENT, kiroHome } from './names.ts'

const EVENTS_BY_FILE: Record<string, HookDeclaration['events']> = {
  'baton.json': { 'session-start': 'SessionStart', prompt: 'UserPromptSubmit', stop: 'Stop' },
  // Older versions lack these triggers, and might refuse a whole file that names them.
  'baton-compact.json': { 'pre-compact': 'PreCompact' },
  'baton-end.json': { 'session-end': 'SessionEnd' },
}

export const installer: Installer = {
  isPresent: (root, env) => isInstalled(['kiro-cli', 'kiro'], [kiroHome(env), join(root, '.kiro')], env),

  installables(scope, skills, env) {
    const folder = scope === 'global' ? kiroHome(env) : '.kiro'
    return [
      ...Object.entries(EVENTS_BY_FILE).map(([file, events]) =>
        hookFile(`${folder}/hooks/${file}`, {
          version: 'v1',
          hooks: hooksOf({ agent: AGENT, events }, scope).map(({ event, name, command }) => ({
            name: `baton-${event}`,
            trigger: name,
            action: { type: 'command', command },
          })),
        }),
      ),
      {
        kind: 'json-key',
        path: `${folder}/settings/mcp.json`,
        purpose: 'MCP server',
        at: ['mcpServers', MCP_NAME],
        value: { ...mcpServer(scope), autoApprove: skills.flatMap(({ approvedTools = [] }) => approvedTools) },
      },
      ...skillsIn(skills, folder),
    ]
  },

  pendingSteps: () => [],
}
