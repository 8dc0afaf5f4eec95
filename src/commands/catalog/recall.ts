import { FILTERS, ITEM_FILTERS, inGroup } from '../shell/command.ts'

const GLOBAL = { '--global': 'In every repository that the global set-up or a plugin works in' }

export const RECALL_COMMANDS = inGroup('Recall', [
  {
    name: 'recover',
    summary: 'Print your last session with real content',
    options: { '--previous': 'The session before the current one, whatever it holds' },
    example: 'baton recover',
    load: async () => (await import('../recover.ts')).recover,
  },
  {
    name: 'brief',
    summary: 'Print what a new session is told',
    options: { '--budget <characters>': 'The longest that it may be' },
    example: 'baton brief --budget 3000',
    load: async () => (await import('../brief.ts')).brief,
  },
  {
    name: 'recall',
    operands: '<...text>',
    summary: 'Print the earlier findings, decisions and dead ends that bear on a prompt',
    options: {
      '--explain': 'Say why each ranks where it does',
      '--budget <characters>': 'The longest that it may be',
    },
    example: 'baton recall "move the job queue to Redis" --explain',
    load: async () => (await import('../recall.ts')).recall,
  },
  {
    name: 'list',
    summary: 'List stored and pending sessions, newest first',
    options: { ...FILTERS, ...GLOBAL },
    example: 'baton list --since 3d --author alice',
    load: async () => (await import('../list.ts')).list,
  },
  {
    name: 'show',
    operands: '<session-or-day-or-item>',
    summary: 'Print a session or one item, by the start of its name or id, or a day: today, yesterday or a date',
    options: {
      '--conversation': 'What was said, from the transcript on this machine',
      '--ids': "With the id of each of a session's items",
    },
    example: 'baton show calm-teal-otter',
    load: async () => (await import('../show.ts')).show,
  },
  {
    name: 'distill',
    operands: '<transcript>',
    summary: 'Print the summary of a transcript file, and store nothing',
    options: {
      '--budget <characters>': 'The longest that the summary may be (default: 9000)',
      '--llm <llm>': 'Distil it with this model, at your cost: anthropic, or an agent that you are logged in to',
    },
    example: 'baton distill session.jsonl --budget 4000',
    load: async () => (await import('../distill.ts')).distill,
  },
  {
    name: 'search',
    operands: '[...words]',
    summary: 'Search sessions, decisions, memory lines, the diary and workflow artifacts',
    options: {
      ...FILTERS,
      '--until <when>': 'Only up to a date (inclusive) or an age',
      '--file <path>': 'Only what edited or mentions this file or folder. It needs no words',
      ...ITEM_FILTERS,
      ...GLOBAL,
    },
    example: 'baton search retry backoff --file src/api --since 2w',
    load: async () => (await import('../search.ts')).search,
  },
])
