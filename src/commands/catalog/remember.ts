import { inGroup } from '../shell/command.ts'

export const REMEMBER_COMMANDS = inGroup('Remember', [
  {
    name: 'capture',
    alias: 'compact',
    operands: '[...session-or-transcript]',
    summary: 'Distil and store a session now, and empty the queue',
    options: { '--all': "Also this repository's past sessions" },
    example: 'baton capture --all',
    load: async () => (await import('../capture.ts')).capture,
  },
  {
    name: 'remember',
    operands: '<...text>',
    summary: 'Add a lasting fact to MEMORY.md',
    options: {
      '--correction': "It is the user's standing correction of an agent: keep it for them, and suggest it to the team",
    },
    example: 'baton remember "Staging is reset every Monday"',
    load: async () => (await import('../record.ts')).remember,
  },
  {
    name: 'decide',
    operands: '<...text>',
    summary: 'Record a decision with its reason',
    options: {
      '--why <reason>': 'The reason (required)',
      '--rejected <alternative>': 'An alternative that was considered. Repeat it for each',
      '--supersedes <id>': 'Retire this earlier decision',
    },
    example: 'baton decide "Use SQLite" --why "one file, no server" --rejected Postgres',
    load: async () => (await import('../record.ts')).decide,
  },
  {
    name: 'dead-end',
    operands: '<...text>',
    summary: 'Record an approach that was tried and failed',
    options: { '--why <reason>': 'Why it failed (required)' },
    example: 'baton dead-end "Polling the queue from the page" --why "it trips the rate limit"',
    load: async () => (await import('../record.ts')).deadEnd,
  },
  {
    name: 'diary',
    operands: '<...text>',
    summary: "Add a line to today's log",
    example: 'baton diary "Load test passed at 400 requests a second"',
    load: async () => (await import('../record.ts')).diary,
  },
  {
    name: 'edit',
    summary: 'Change MEMORY.md in your editor',
    example: 'baton edit',
    load: async () => (await import('../record.ts')).edit,
  },
  {
    name: 'private',
    operands: '[session]',
    summary: 'Keep a session out of git (by default the current one, or else the last)',
    options: { '--off': 'Allow it to be captured again' },
    example: 'baton private',
    load: async () => (await import('../private.ts')).keepPrivate,
  },
])
