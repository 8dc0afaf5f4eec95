import type { Command } from '../shell/command.ts'

/** `catalog` is every command, for those that run or complete others. */
export const internalCommands = (catalog: () => Command[]): Command[] => [
  {
    name: 'slash recover',
    summary: 'Print what /recover loads, for the arguments on stdin',
    example: 'echo --previous | baton slash recover',
    load: async () => (await import('../slash-recover.ts')).slashRecover(catalog()),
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
    load: async () => (await import('../completions/complete.ts')).complete(catalog()),
  },
]
