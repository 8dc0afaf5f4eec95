import { isInside } from '../../util/roots.ts'
import type { Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptLast } from '../shared/launch.ts'
import { commonInput, outputOfEvent } from '../shared/protocol.ts'
import { AGENT } from './names.ts'
import { callingSession } from './running.ts'

export const claudeCode: Harness = {
  name: AGENT,
  label: 'Claude Code',
  tested: true,
  briefLimit: 10_000,
  briefOn: { start: 'session-start', compact: 'session-start' },
  instructionFiles: { names: ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'], imports: true },

  parsePayload(_event, payload, env) {
    const fields = fieldsOf(payload)
    const input = commonInput(fields)
    const { sessionId, transcript, cwd } = input
    // Copilot CLI and Cursor run these hooks too. Claude Code started from Copilot's shell only inherits the variable.
    const isCopilot = env.COPILOT_CLI && !transcript?.endsWith(`${sessionId}.jsonl`)
    if (isCopilot || 'cursor_version' in fields) return undefined
    // The payload's folder follows the agent's `cd`, even into another repository.
    const project = stringOf(env.CLAUDE_PROJECT_DIR)
    return {
      ...input,
      cwd: project && !(cwd && isInside(project, cwd)) ? project : cwd,
      project,
      automated: input.prompt?.startsWith('<task-notification>'),
    }
  },

  formatOutput: outputOfEvent,

  shellVariables: { marks: ['CLAUDECODE'], ids: ['CLAUDE_CODE_SESSION_ID'] },
  terminal: (env) => stringOf(env.CLAUDE_PID),
  mcpSession: callingSession,
  launch: (prompt, passed) => ({ program: 'claude', args: promptLast(prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
  summariser: () => import('./summariser.ts').then((module) => module.summariser),
  ownMemory: () => import('./own-memory.ts').then((module) => module.readOwnMemory),
}
