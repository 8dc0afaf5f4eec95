import type { Command } from '../shell/command.ts'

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
]
