import { inGroup } from '../shell/command.ts'

export const AMEND_COMMANDS = inGroup('Remember', [
  {
    name: 'correct',
    operands: '<id> <...text>',
    summary: 'Put right what an item, a decision or a memory line says',
    options: { '--why <reason>': "The decision's own reason, if that changes too" },
    example: 'baton correct 5d0c7a41 "Expire prices after ten minutes"',
    load: async () => (await import('../amend.ts')).correct,
  },
  {
    name: 'retire',
    operands: '<id>',
    summary: 'Mark an item as no longer holding, and keep it in the history',
    options: { '--why <reason>': 'Why it no longer holds' },
    example: 'baton retire 5d0c7a41 --why "the cache is gone"',
    load: async () => (await import('../amend.ts')).retire,
  },
  {
    name: 'confirm',
    operands: '<id>',
    summary: 'Say that an item is right and still holds',
    example: 'baton confirm 5d0c7a41',
    load: async () => (await import('../amend.ts')).confirm,
  },
])
