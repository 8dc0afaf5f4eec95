import { type Command, YES } from '../shell/command.ts'

export const SETUP_COMMANDS: Command[] = [
  {
    name: 'init',
    summary: 'Set up this clone: hooks, the MCP server and /recover',
    group: 'Set up',
    example: 'baton init --team',
    options: {
      '--agent <agent>': 'Set up this agent; repeat it for more. By default, those that are installed',
      '--share [remote]': 'Share the memory with this remote (by default origin) on every git push',
      '--team': 'Also write the files to commit, so that teammates get the hooks',
      '--llm <llm>': 'Distil sessions with this model, or with none',
      ...YES,
    },
    load: () => import('../init.ts').then((m) => m.init),
  },
  {
    name: 'uninstall',
    summary: 'Undo init, and keep the memory',
    group: 'Set up',
    example: 'baton uninstall',
    options: { '--team': 'Also take Baton out of the files that a teammate committed', ...YES },
    load: () => import('../uninstall.ts').then((m) => m.uninstall),
  },
  {
    name: 'doctor',
    summary: 'Check that sessions are being captured, and say what is wrong',
    group: 'Set up',
    example: 'baton doctor --fix',
    options: { '--fix': 'Repair what can be repaired' },
    load: () => import('../doctor.ts').then((m) => m.doctor),
  },
  {
    name: 'slash recover',
    summary: 'Print what /recover loads, for the arguments on stdin',
    example: 'echo --previous | baton slash recover',
    load: () => import('../slash-recover.ts').then((m) => m.slashRecover),
  },
]
