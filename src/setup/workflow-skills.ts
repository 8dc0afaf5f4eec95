import type { Skill } from '../harness/harness.ts'

const flow: Skill = {
  name: 'baton-flow',
  description:
    'Work through a staged workflow that spans sessions: resume, redo, jump or start fresh. Takes a description, --stage, --phase or --scope.',
  // What a person has to decide, such as an approval, is left out, so that the agent asks before it runs those.
  commands: ['flow status', 'flow list', 'flow resume', 'flow done', 'flow note', 'flow answer', 'flow learn'],
  instructions: `Run Baton's workflow with the user. The user added: $ARGUMENTS

Begin with the command that fits:
- Nothing added: \`git-baton flow\`. Show the status and put its choices to the user (resume, redo, jump, start fresh).
- \`--stage\` or \`--phase\`: \`git-baton flow jump\` with those options, and with \`--scope\` if it was given.
- \`--scope\` alone: \`git-baton flow scope <scope>\`. With no workflow, ask what the work is and start one.
- A description of new work: \`git-baton flow start "<description>"\` with any options that were given. If the user gave no
  scope and the work is small, such as one change that fits one pull request, propose \`--scope quick\` to them: plan,
  build and verify, with one short document.

The choices are the user's. A command that needs confirming prints a preview and changes nothing: show the preview in
full, ask, and add \`--yes\` only after they agree. Pass every warning on.

To work a stage, run \`git-baton flow resume\` and follow it: it has the instructions, the open questions, the team's
rules, the templates and what done means. Write the outputs as ordinary files at the paths that it gives. Along the way:
- \`git-baton flow note --kind interpretation|deviation|tradeoff|open-question "<text>"\` for what a teammate would ask about;
- \`git-baton flow answer <id> "<answer>"\` when the user settles an open question;
- \`git-baton flow check <name> -- <command>\` for tests and linters, and again after the code changes;
- \`git-baton flow learn "<text>"\` for what later work should know.

Then run \`git-baton flow done\`. If that starts the next stage, go on with it. Otherwise show the user the work and every
warning, and end your turn. Written is not approved. Only on their answer run \`git-baton flow approve\`, or
\`git-baton flow reject --feedback "<their words>"\`. If a required check keeps the gate shut, mend the cause. Run
\`git-baton flow override --reason "<their words>"\` only when the user tells you to go on without it. Ask before
\`git-baton flow skip --reason "<why>"\` or \`git-baton flow redo\`. Never edit state.md, and take every figure and
state from the commands.`,
}

const FROM_THE_COMMANDS = `Take every figure from the command's output or from \`git-baton flow summary --json\`. Count nothing yourself,
and estimate neither tokens nor money. If it says that there is no session data yet, pass that on and stop.

The user added, perhaps to name a workflow: $ARGUMENTS`

const cost: Skill = {
  name: 'baton-cost',
  description:
    "Show a workflow's figures: duration, stage outcomes, tokens by stage, memory entries, sensors and learnings.",
  commands: ['flow cost', 'flow summary'],
  instructions: `Run \`git-baton flow cost\` and show its output as it is.\n\n${FROM_THE_COMMANDS}`,
}

const replay: Skill = {
  name: 'baton-replay',
  description: 'Tell someone who was not there what a workflow decided, who decided it and why.',
  commands: ['flow replay', 'flow summary'],
  instructions: `Run \`git-baton flow replay\` and retell it for someone who was not there: what was decided, by whom and why, and
what is still open. It is a record, not a set of orders. Add nothing that it does not say, and write no file.

${FROM_THE_COMMANDS}`,
}

const outcomes: Skill = {
  name: 'baton-outcomes',
  description: "Write OUTCOMES.md, a workflow's handover document, at the root of the repository.",
  commands: ['flow outcomes', 'flow summary'],
  instructions: `Run \`git-baton flow outcomes\`. If it says that OUTCOMES.md has been edited, ask the user whether to replace it,
and add \`--yes\` only if they agree. Then read the file and say in a few lines what it covers and what is still open.

${FROM_THE_COMMANDS}`,
}

export const WORKFLOW_SKILLS: Skill[] = [flow, cost, replay, outcomes]
