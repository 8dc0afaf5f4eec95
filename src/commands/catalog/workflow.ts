import { type Action, inGroup, NEVER_ASKS, YES } from '../shell/command.ts'

const INTENT = { '--intent <intent>': 'Another workflow than the active one' }
const TARGET = {
  '--stage <stage>': 'A stage, by slug or number',
  '--phase <phase>': 'The first planned stage of a phase, by name or number',
}

const from =
  <Name extends string>(load: () => Promise<Record<NoInfer<Name>, Action>>, name: Name) =>
  async () =>
    (await load())[name]
const menu = () => import('../flow/menu.ts')
const moving = () => import('../flow/move.ts')
const working = () => import('../flow/work.ts')
const reports = () => import('../flow/report.ts')

export const WORKFLOW_COMMANDS = inGroup('Workflows', [
  {
    name: 'flow',
    summary: 'Show the workflow, and choose: resume, redo, jump or start fresh',
    example: 'baton flow',
    options: { ...TARGET, '--scope <scope>': 'Change to this scope', ...YES },
    load: from(menu, 'flow'),
  },
  {
    name: 'flow start',
    operands: '<...description>',
    summary: 'Start a workflow beside any others',
    example: 'baton flow start "Export invoices as CSV" --scope feature',
    options: { '--scope <scope>': 'Which stages to run, instead of detecting it', ...TARGET, ...YES },
    load: from(moving, 'start'),
  },
  {
    name: 'flow status',
    operands: '[intent]',
    summary: 'Show every stage of the workflow, and what needs attention',
    example: 'baton flow status --json',
    options: INTENT,
    load: from(reports, 'status'),
  },
  {
    name: 'flow list',
    summary: 'List the workflows in the memory',
    example: 'baton flow list',
    options: { '--branch <branch>': 'Only those of this branch, with their gates, checks and overrides' },
    load: from(reports, 'list'),
  },
  {
    name: 'flow resume',
    operands: '[intent]',
    summary: 'Continue a workflow: what to do, what to read and what is still open',
    example: 'baton flow resume --at HEAD~3 --code',
    options: {
      '--at <revision>': 'Go back to the state and artifacts at a memory commit or a code commit',
      '--code': "Also check out that snapshot's code on a new branch",
      '--rebuild': 'Write a damaged state.md afresh from the audit trail',
      '-y, --yes': 'Rebuild a damaged state.md without asking',
    },
    load: from(moving, 'resume'),
  },
  {
    name: 'flow redo',
    summary: 'Restart the current stage and clear its partial work',
    example: 'baton flow redo',
    options: { ...INTENT, ...NEVER_ASKS },
    load: from(moving, 'redo'),
  },
  {
    name: 'flow jump',
    summary: 'Make another stage the active one, after saying what that costs',
    example: 'baton flow jump --stage code-generation',
    options: {
      ...TARGET,
      '--scope <scope>': 'Change to this scope, or with no workflow start one in it',
      '--reason <reason>': 'Why, for the audit trail',
      '--restore': 'Go back to the state and artifacts of when that stage last began',
      '--code': 'With --restore, also check out the code of then on a new branch',
      '--dry-run': 'Only show what it would do',
      ...INTENT,
      ...YES,
    },
    load: from(moving, 'jump'),
  },
  {
    name: 'flow scope',
    operands: '<scope>',
    summary: 'Change which stages the workflow runs',
    example: 'baton flow scope mvp',
    options: { ...INTENT, ...NEVER_ASKS },
    load: from(moving, 'scope'),
  },
  {
    name: 'flow close',
    operands: '[intent]',
    summary: 'End or abandon a workflow',
    example: 'baton flow close --abandon --reason "The customer withdrew"',
    options: {
      '--abandon': 'Record it as given up',
      '--reason <reason>': 'Why, for the audit trail',
      ...INTENT,
      ...NEVER_ASKS,
    },
    load: from(moving, 'close'),
  },
  {
    name: 'flow done',
    summary: "Save the stage's artifacts and open its gate",
    example: 'baton flow done',
    options: { ...INTENT, ...NEVER_ASKS },
    load: from(working, 'done'),
  },
  {
    name: 'flow approve',
    summary: 'Approve the stage and start the next',
    example: 'baton flow approve',
    options: { ...INTENT, ...NEVER_ASKS },
    load: from(working, 'approve'),
  },
  {
    name: 'flow override',
    summary: 'Let the stage through its gate without its required checks',
    example: 'baton flow override --reason "The staging database is down"',
    options: { '--reason <reason>': 'Why (required)', ...INTENT, ...NEVER_ASKS },
    load: from(working, 'override'),
  },
  {
    name: 'flow reject',
    summary: 'Send the stage back for revision',
    example: 'baton flow reject --feedback "Cover refunds too"',
    options: { '--feedback <feedback>': 'What has to change (required)', ...INTENT, ...NEVER_ASKS },
    load: from(working, 'reject'),
  },
  {
    name: 'flow skip',
    summary: 'Skip the current stage',
    example: 'baton flow skip --reason "There is no user interface"',
    options: { '--reason <reason>': 'Why (required)', ...INTENT, ...NEVER_ASKS },
    load: from(working, 'skip'),
  },
  {
    name: 'flow note',
    operands: '<...text>',
    summary: 'Record an interpretation, deviation, tradeoff or open question',
    example: 'baton flow note --kind tradeoff "Polling is slower but needs no broker"',
    options: { '--kind <kind>': 'interpretation, deviation, tradeoff or open-question (required)', ...INTENT },
    load: from(working, 'note'),
  },
  {
    name: 'flow answer',
    operands: '<question> <...answer>',
    summary: 'Answer an open question, named by its id or by some of its words, and close it',
    example: 'baton flow answer refunds "They are negative rows"',
    options: INTENT,
    load: from(working, 'answer'),
  },
  {
    name: 'flow check',
    operands: '<name>',
    summary: "Run a check, by default with the team's command for it, and record whether it passed",
    example: 'baton flow check tests -- npm test',
    options: INTENT,
    passesOn: true,
    load: from(working, 'check'),
  },
  {
    name: 'flow learn',
    operands: '<...text>',
    summary: 'Record a learning and add it to MEMORY.md',
    example: 'baton flow learn "Migrations must run before the seed script"',
    options: INTENT,
    load: from(working, 'learn'),
  },
  {
    name: 'flow summary',
    operands: '[intent]',
    summary: "Count a workflow's figures, for every other report",
    example: 'baton flow summary --json',
    options: INTENT,
    load: from(reports, 'summary'),
  },
  {
    name: 'flow cost',
    operands: '[intent]',
    summary: 'Print the duration, stage outcomes, tokens by stage, notes, checks and learnings',
    example: 'baton flow cost',
    options: INTENT,
    load: from(reports, 'summary'),
  },
  {
    name: 'flow replay',
    operands: '[intent]',
    summary: 'Tell what was decided, by whom and why',
    example: 'baton flow replay',
    options: INTENT,
    load: from(reports, 'replay'),
  },
  {
    name: 'flow outcomes',
    operands: '[intent]',
    summary: 'Write the handover document OUTCOMES.md',
    example: 'baton flow outcomes',
    options: { ...INTENT, ...YES },
    load: from(reports, 'outcomes'),
  },
])
