import { DEFAULT_HARNESS } from '../../harness/registry.ts'
import { inGroup } from '../shell/command.ts'

export const CONNECT_COMMANDS = inGroup('Connect', [
  {
    name: 'hook',
    operands: '<agent> <event>',
    summary: "What agents' hooks and git hooks call. The payload is on stdin",
    example: `echo '{"source":"startup"}' | baton hook ${DEFAULT_HARNESS.name} session-start`,
    load: async () => {
      const { hook } = await import('../../hooks/hook.ts')
      return ({ operands }) => hook(operands).then(() => undefined)
    },
  },
  {
    name: 'mcp',
    summary: 'Serve the memory to an agent as MCP tools, over stdio',
    example: 'baton mcp',
    options: {
      '--global': 'Serve no tool where the global set-up does not work',
      '--plugin': 'Serve no tool where a plugin does not work',
    },
    load: async () => (await import('../mcp.ts')).mcp,
  },
])
