import { DEFAULT_HARNESS } from '../../harness/registry.ts'
import { FILTERS, inGroup, NEVER_ASKS, YES } from '../shell/command.ts'

const TIMEOUT = { '--timeout <seconds>': 'Give up on each exchange with the remote after this long' }

export const HANDOVER_COMMANDS = inGroup('Hand over', [
  {
    name: 'handover',
    operands: '[...message]',
    summary: 'Pass on unpushed commits and uncommitted files, with the sessions that made them',
    options: {
      '--to <who>': 'Announce it only to this person: a name or an address',
      '--session <session>': 'Send this session instead of those that made the work. It may be repeated',
      '--cancel': 'Take back your waiting handover, or the one that you name',
      ...TIMEOUT,
      ...YES,
    },
    example: 'baton handover "The parser is half done" --to bob',
    load: async () => (await import('../handover.ts')).handover,
  },
  {
    name: 'pickup',
    operands: '[name]',
    summary: "Restore a handover's branch and edits, and print the brief",
    options: {
      '--branch <branch>': "Restore it on this branch instead of the sender's",
      ...TIMEOUT,
      ...NEVER_ASKS,
    },
    example: 'baton pickup',
    load: async () => (await import('../pickup.ts')).pickup,
  },
  {
    name: 'open',
    operands: '[branch]',
    summary: "List the team's unfinished work by branch, or print what it takes to continue one",
    options: FILTERS,
    example: 'baton open --since 2w',
    load: async () => (await import('../open.ts')).open,
  },
  {
    name: 'run',
    operands: '<agent> [...prompt]',
    summary: 'Start an agent with a session loaded, passing on what follows --',
    options: { '--session <session>': 'The session to load. By default, the one that you picked up or last worked in' },
    passesOn: true,
    example: `baton run ${DEFAULT_HARNESS.name} "Finish the parser" --session calm-teal-otter -- --model small`,
    load: async () => (await import('../run.ts')).run,
  },
])
