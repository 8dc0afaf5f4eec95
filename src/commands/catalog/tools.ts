import type { Command } from '../shell/command.ts'

export const TOOLS_COMMANDS: Command[] = [
  {
    name: 'view',
    summary: 'Open the history as a page in your browser',
    group: 'Share and review',
    example: 'baton view --out history.html',
    options: { '--out <file>': 'Only write the page, to this file' },
    load: () => import('../view.ts').then((m) => m.view),
  },
  {
    name: 'import',
    operands: '<path>',
    summary: "Move in from a memory folder, ctxloom's sessions or an AI-DLC record",
    group: 'Set up',
    example: 'baton import memory --dry-run',
    options: { '--dry-run': 'Only show what it would add, and what it cannot read' },
    load: () => import('../import.ts').then((m) => m.importFiles),
  },
  {
    name: 'completions',
    operands: '<shell>',
    summary: 'Print the tab completion script for bash, zsh or fish',
    group: 'Set up',
    example: 'baton completions zsh > ~/.zfunc/_baton',
    load: () => import('../completions/scripts.ts').then((m) => m.completions),
  },
  {
    name: 'complete',
    summary: 'Print the completions of the last word, for the completion scripts',
    example: 'baton complete -- flow st',
    passesOn: true,
    load: () => import('../completions/complete.ts').then((m) => m.complete),
  },
]
