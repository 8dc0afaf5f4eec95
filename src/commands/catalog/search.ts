import { type Command, FILTERS } from '../shell/command.ts'

export const SEARCH_COMMANDS: Command[] = [
  {
    name: 'search',
    operands: '<...words>',
    group: 'Recall',
    summary: 'Search sessions, decisions, memory lines, the diary and workflow artifacts',
    options: {
      ...FILTERS,
      '--until <when>': 'Only up to a date (inclusive) or an age',
      '--file <path>': 'Only what edited or mentions this file or folder',
    },
    example: 'baton search retry backoff --file src/api --since 2w',
    load: async () => (await import('../search.ts')).search,
  },
]
