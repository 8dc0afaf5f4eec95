import type { Command } from '../shell/command.ts'

export const REVIEW_COMMANDS: Command[] = [
  {
    name: 'link',
    operands: '<commit> <session>',
    summary: 'Link a commit to the session that made it',
    group: 'Share and review',
    example: 'baton link HEAD calm-teal-otter',
    load: () => import('../link.ts').then((m) => m.link),
  },
]
