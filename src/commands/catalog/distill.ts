import type { Command } from '../shell/command.ts'

export const DISTILL_COMMANDS: Command[] = [
  {
    name: 'distill',
    operands: '<transcript>',
    group: 'Recall',
    summary: 'Print the summary of a transcript file, and store nothing',
    options: {
      '--budget <characters>': 'The longest that the summary may be (default: 9000)',
      '--llm <llm>': 'Distil it with this model, at your cost: anthropic, or an agent that you are logged in to',
    },
    example: 'baton distill session.jsonl --budget 4000',
    load: async () => (await import('../distill.ts')).distill,
  },
]
