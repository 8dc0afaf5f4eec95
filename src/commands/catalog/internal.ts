import type { Command } from '../shell/command.ts'

export const INTERNAL_COMMANDS: Command[] = [
  {
    name: 'slash recover',
    summary: 'Print what /recover loads, for the arguments on stdin',
    example: 'echo --previous | baton slash recover',
    load: async () => (await import('../slash-recover.ts')).slashRecover,
  },
  {
    name: 'worker',
    summary: 'Empty the queue in the background',
    example: 'baton worker',
    load: async () => (await import('../worker.ts')).worker,
  },
  {
    name: 'complete',
    summary: 'Print the completions of the last word, for the completion scripts',
    example: 'baton complete -- flow st',
    passesOn: true,
    load: async () => (await import('../completions/complete.ts')).complete,
  },
]
