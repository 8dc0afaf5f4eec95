import { inGroup, NEVER_ASKS } from '../shell/command.ts'

export const SETUP_COMMANDS = inGroup('Set up', [
  {
    name: 'init',
    summary: 'Set up this clone, or all of yours: hooks, the MCP server and /recover',
    example: 'baton init --team',
    options: {
      '--agent <agent>': 'Set up this agent; repeat it for more. By default, those that are installed',
      '--share [remote]': 'Share the memory with this remote (by default origin) on every git push',
      '--team': 'Also write the files to commit, so that teammates get the hooks',
      '--llm <llm>': 'Distil sessions with this model, or with none',
      '--capture': "Capture this repository's past sessions, without asking",
      '--global': 'Set up the agents once, for every repository under the named folders',
      '--under <folder>': 'With --global, a folder that holds repositories; repeat it for more. By default, it asks',
      '-y, --yes': 'Ask nothing. Sharing, a model and capturing the past each take their own option',
    },
    load: async () => (await import('../init.ts')).init,
  },
  {
    name: 'uninstall',
    summary: 'Undo init or opt this clone out, and keep the memory',
    example: 'baton uninstall',
    options: {
      '--team': 'Also take Baton out of the files that a teammate committed',
      '--global': 'Undo init --global, in the home folder and in each clone that it reached',
      '--under <folder>': 'With --global, only stop working under this named folder',
      ...NEVER_ASKS,
    },
    load: async () => (await import('../uninstall.ts')).uninstall,
  },
  {
    name: 'doctor',
    summary: 'Check that sessions are being captured, and say what is wrong',
    example: 'baton doctor --fix',
    options: { '--fix': 'Repair what can be repaired' },
    load: async () => (await import('../doctor.ts')).doctor,
  },
  {
    name: 'status',
    summary: 'Show capture, sharing, handovers and the workflow at a glance',
    example: 'baton status',
    load: async () => (await import('../status.ts')).status,
  },
  {
    name: 'import',
    operands: '<path>',
    summary: "Move in from a memory folder, ctxloom's sessions or an AI-DLC record",
    example: 'baton import memory --dry-run',
    options: { '--dry-run': 'Only show what it would add, and what it cannot read' },
    load: async () => (await import('../import.ts')).importFiles,
  },
  {
    name: 'completions',
    operands: '<shell>',
    summary: 'Print the tab completion script for bash, zsh or fish',
    example: 'baton completions zsh > ~/.zfunc/_baton',
    load: async () => (await import('../completions/scripts.ts')).completions,
  },
])
