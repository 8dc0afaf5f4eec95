import { type Command, YES } from '../shell/command.ts'

const TIMEOUT = { '--timeout <seconds>': 'Give up on each exchange with the remote after this long' }

export const HANDOVER_COMMANDS: Command[] = [
  {
    name: 'handover',
    operands: '[...message]',
    group: 'Hand over',
    summary: 'Pass on the session with its unpushed commits and uncommitted files',
    options: {
      '--to <who>': 'Announce it only to this person: a name or an address',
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
    group: 'Hand over',
    summary: "Restore a handover's branch and edits, and print the brief",
    options: {
      '--branch <branch>': "Restore it on this branch instead of the sender's",
      ...TIMEOUT,
      '-y, --yes': 'Has no effect: this command does not ask',
    },
    example: 'baton pickup',
    load: async () => (await import('../pickup.ts')).pickup,
  },
  {
    name: 'run',
    operands: '<agent> [...prompt]',
    group: 'Hand over',
    summary: 'Start an agent with a session loaded, passing on what follows --',
    options: { '--session <session>': 'The session to load. By default, the one that you picked up or last worked in' },
    passesOn: true,
    example: 'baton run <agent> "Finish the parser" --session calm-teal-otter -- --model small',
    load: async () => (await import('../run.ts')).run,
  },
  {
    name: 'mcp',
    group: 'Connect',
    summary: 'Serve the memory to an agent as MCP tools, over stdio',
    example: 'baton mcp',
    load: async () => (await import('../mcp.ts')).mcp,
  },
]
