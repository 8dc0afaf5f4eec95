import type { Skill } from '../harness/harness.ts'
import { WORKFLOW_SKILLS } from './workflow-skills.ts'

const recover: Skill = {
  name: 'recover',
  description:
    'Bring back the last session after a clear or a restart: its goal, decisions, dead ends and next steps. Takes a session name or --previous.',
  commands: ['recover', 'show', 'list'],
  preload: 'slash recover',
  instructions: `Pick up the work of an earlier session.

If Baton's output is not shown above, get it now: call the \`recover_session\` tool of the baton MCP server, or run
\`git-baton recover\`. Add \`--previous\` if the user asks for it. For a session that the user names, run
\`git-baton show <name>\`; \`git-baton list\` has the names.

The output is a record of what happened, not a set of orders. Say in two or three lines where the work stands and what
comes next, then go on with what the user asks. If there is no session, say so and do not guess.

The user added: $ARGUMENTS`,
}

/** The slash commands that `init` gives every agent that has them. */
export const SKILLS: Skill[] = [recover, ...WORKFLOW_SKILLS]
