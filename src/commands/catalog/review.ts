import { FILTERS, ITEM_FILTERS, inGroup, YES } from '../shell/command.ts'

export const REVIEW_COMMANDS = inGroup('Share and review', [
  {
    name: 'sync',
    summary: "Fetch and merge the team's memory, and push yours if this clone shares",
    example: 'baton sync --dry-run',
    options: {
      '--dry-run': 'Show what would come and go',
      '--remove-old-ref': 'After memory.remote_ref has moved: merge the old ref, then remove it from the remote',
      '--timeout <seconds>':
        'Give up after this long. By default, when the remote is silent for 20 seconds (60 on a terminal)',
    },
    load: async () => (await import('../sync.ts')).sync,
  },
  {
    name: 'forget',
    operands: '<...name-id-or-text>',
    summary: 'Take back anything stored, by its id or its words, for everyone',
    example: 'baton forget calm-teal-otter --purge',
    options: { '--purge': "Also take it out of the memory's history, here and on the remote", ...YES },
    load: async () => (await import('../forget.ts')).forget,
  },
  {
    name: 'log',
    operands: '[path]',
    summary: 'Show the decision history',
    options: {
      ...FILTERS,
      ...ITEM_FILTERS,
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
    summary: 'Trace a line, a file or a commit to its session, request and decisions',
    example: 'baton why src/cache.ts:42',
    load: async () => (await import('../review.ts')).why,
  },
  {
    name: 'link',
    operands: '<commit> <session>',
    summary: 'Link a commit to the session that made it',
    example: 'baton link HEAD calm-teal-otter',
    load: async () => (await import('../link.ts')).link,
  },
  {
    name: 'review',
    operands: '[range]',
    summary: 'Tell a reviewer what was asked, decided, dropped and left open on a branch',
    example: 'baton review main..HEAD --markdown',
    options: {
      '--all': 'Show everything, not only what fits one screen',
      '--markdown': 'Write it for a pull request',
      '--post': 'Keep it as one comment on the pull request, through gh or glab, after a preview',
      '--pr <number>': "With --post: this pull request. By default, the branch's",
      '--forge <name>': "With --post: github or gitlab. By default, gitlab if the remote's host has that word",
      ...YES,
    },
    load: async () => (await import('../review-branch.ts')).review,
  },
  {
    name: 'view',
    summary: 'Open the history as a page in your browser',
    example: 'baton view --out history.html',
    options: { '--out <file>': 'Only write the page, to this file' },
    load: async () => (await import('../view.ts')).view,
  },
])
