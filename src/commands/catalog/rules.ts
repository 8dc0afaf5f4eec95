import { inGroup } from '../shell/command.ts'

const commands = () => import('../rules/rules.ts')

const WHOSE = {
  '--personal': 'Only for you, in every repository',
  '--here': 'Only for you, in this repository',
  '--path <path>': 'Only for this file, folder or pattern. It may be repeated',
}

export const RULES_COMMANDS = inGroup('Remember', [
  {
    name: 'rules',
    summary: 'List the standing rules, and suggest what people keep asking for',
    options: { '--all': 'Also the dismissed suggestions' },
    example: 'baton rules',
    load: async () => (await commands()).list,
  },
  {
    name: 'rules review',
    summary: 'Accept, reword or dismiss the suggestions in one pass',
    example: 'baton rules review',
    load: async () => (await import('../rules/review.ts')).review,
  },
  {
    name: 'rules accept',
    operands: '<...id>',
    summary: 'Make a suggestion a rule, or change a rule',
    options: { '--text <rule>': 'In these words', '--team': 'For the team, if it is your own so far', ...WHOSE },
    example: 'baton rules accept 3f9a1c07 --text "Open pull requests as drafts"',
    load: async () => (await commands()).accept,
  },
  {
    name: 'rules dismiss',
    operands: '<...id>',
    summary: 'Stop suggesting something, or remove a rule',
    options: { '--personal': 'Hide the suggestion only from you' },
    example: 'baton rules dismiss 3f9a1c07',
    load: async () => (await commands()).dismiss,
  },
  {
    name: 'rules add',
    operands: '<...text>',
    summary: 'Write a rule for the team, for yourself or for some paths',
    options: WHOSE,
    example: 'baton rules add "Keep amounts in cents" --path src/billing',
    load: async () => (await commands()).add,
  },
  {
    name: 'rules export',
    operands: '[...file]',
    summary: "Keep the team's rules in a marked block of AGENTS.md or CLAUDE.md",
    options: { '--check': 'Write nothing, and exit with 1 if the block is out of date' },
    example: 'baton rules export',
    load: async () => (await commands()).exportToFiles,
  },
])
