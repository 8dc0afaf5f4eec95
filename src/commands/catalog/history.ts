import { type Command, FILTERS } from '../shell/command.ts'

export const HISTORY_COMMANDS: Command[] = [
  {
    name: 'log',
    operands: '[path]',
    group: 'Share and review',
    summary: 'Show the decision history',
    options: {
      ...FILTERS,
      '--grep <pattern>': 'Only those that match this text or regular expression',
      '--range <commits>': 'Only those behind these commits, such as main..HEAD',
      '--markdown': "Write it for a pull request's description",
    },
    example: 'baton log --range main..HEAD --markdown',
    load: async () => (await import('../review.ts')).log,
  },
  {
    name: 'why',
    operands: '<file:line|file|commit>',
    group: 'Share and review',
    summary: 'Trace a line, a file or a commit to its session, request and decisions',
    example: 'baton why src/cache.ts:42',
    load: async () => (await import('../review.ts')).why,
  },
]
