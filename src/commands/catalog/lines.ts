import { inGroup } from '../shell/command.ts'

export const LINE_COMMANDS = inGroup('Share and review', [
  {
    name: 'blame',
    operands: '<file>',
    summary: 'Show the session and the agent that wrote each line of a file',
    example: 'baton blame src/cache.ts',
    load: async () => (await import('../blame.ts')).blame,
  },
  {
    name: 'trace',
    operands: '<range>',
    summary: 'Export who wrote which lines as Agent Trace records, one for each commit',
    example: 'baton trace main..HEAD',
    load: async () => (await import('../blame.ts')).trace,
  },
  {
    name: 'unlink',
    operands: '<commit> <session>',
    summary: 'Take a link back, for everyone and for good',
    example: 'baton unlink HEAD calm-teal-otter',
    load: async () => (await import('../link.ts')).unlink,
  },
])
