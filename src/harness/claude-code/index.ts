import type { Harness, HookEvent } from '../harness.ts'
import { fieldsOf, oneOf, stringOf } from '../shared/fields.ts'
import { isInside } from '../shared/places.ts'
import { callingSession } from './running.ts'

export const EVENT_NAMES: Record<HookEvent, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
  'session-end': 'SessionEnd',
}

export const claudeCode: Harness = {
  name: 'claude-code',
  label: 'Claude Code',
  tested: true,
  briefLimit: 10_000,
  briefOn: { start: 'session-start', compact: 'session-start' },

  parsePayload(_event, payload, env) {
    const fields = fieldsOf(payload)
    const sessionId = stringOf(fields.session_id)
    const transcript = stringOf(fields.transcript_path)
    // Copilot CLI and Cursor run these hooks too. Claude Code started from Copilot's shell only inherits the variable.
    const isCopilot = env.COPILOT_CLI && !transcript?.endsWith(`${sessionId}.jsonl`)
    if (isCopilot || 'cursor_version' in fields) return undefined
    // The payload's folder follows the agent's `cd`, even into another repository.
    const cwd = stringOf(fields.cwd)
    const project = stringOf(env.CLAUDE_PROJECT_DIR)
    return {
      sessionId,
      transcript,
      cwd: project && !(cwd && isInside(project, cwd)) ? project : cwd,
      source: oneOf(['startup', 'resume', 'clear', 'compact', 'fork'], fields.source),
      reason: stringOf(fields.reason),
      automated: stringOf(fields.prompt)?.startsWith('<task-notification>'),
      lastReply: stringOf(fields.last_assistant_message),
    }
  },

  formatOutput(event, { context, notice }) {
    // Context from Stop would start another model call, and from PreCompact would enter the summary.
    if ((event !== 'session-start' && event !== 'prompt') || !(context || notice)) return ''
    const hookSpecificOutput = context ? { hookEventName: EVENT_NAMES[event], additionalContext: context } : undefined
    return JSON.stringify({ hookSpecificOutput, systemMessage: notice || undefined })
  },

  shellSession: (env) =>
    env.CLAUDECODE || env.CLAUDE_CODE_SESSION_ID ? { id: stringOf(env.CLAUDE_CODE_SESSION_ID) } : undefined,
  terminal: (env) => stringOf(env.CLAUDE_PID),
  mcpSession: callingSession,
  // Without `--`, an option that takes a list would swallow the prompt.
  launch: (prompt, passed) => ({ program: 'claude', args: prompt ? [...passed, '--', prompt] : [...passed] }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
