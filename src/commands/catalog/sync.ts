import { type Command, YES } from '../shell/command.ts'

export const SYNC_COMMANDS: Command[] = [
  {
    name: 'sync',
    summary: "Fetch and merge the team's memory, and push yours if this clone shares",
    group: 'Share and review',
    example: 'baton sync --dry-run',
    options: {
      '--dry-run': 'Show what would come and go',
      '--timeout <seconds>': 'Give up after this long. By default, when the remote is silent for 20 seconds',
    },
    load: () => import('../sync.ts').then((m) => m.sync),
  },
  {
    name: 'forget',
    operands: '<...name-id-or-text>',
    summary: 'Take back a session, a decision or a memory line, for everyone',
    group: 'Share and review',
    example: 'baton forget calm-teal-otter --purge',
    options: { '--purge': "Also take it out of the memory's history, here and on the remote", ...YES },
    load: () => import('../forget.ts').then((m) => m.forget),
  },
]
