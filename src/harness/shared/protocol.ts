import type { HookEvent, HookInput, HookOutput } from '../harness.ts'
import { type Fields, oneOf, stringOf } from './fields.ts'
import { filesOfTool } from './touched.ts'

/** The hook protocol that Claude Code began and several other agents follow. */

export const commonInput = (fields: Fields): HookInput => ({
  sessionId: stringOf(fields.session_id),
  transcript: stringOf(fields.transcript_path),
  cwd: stringOf(fields.cwd),
  source: oneOf(['startup', 'resume', 'clear', 'compact', 'fork'], fields.source),
  reason: stringOf(fields.reason),
  prompt: stringOf(fields.prompt),
  files: fields.tool_input === undefined ? undefined : filesOfTool(fields.tool_input),
  subagent: stringOf(fields.agent_id),
  lastReply: stringOf(fields.last_assistant_message),
})

export function commonOutput(hookEventName: string, { context, notice }: HookOutput): string {
  if (!context && !notice) return ''
  const hookSpecificOutput = context ? { hookEventName, additionalContext: context } : undefined
  return JSON.stringify({ hookSpecificOutput, systemMessage: notice || undefined })
}

/** The events that can add context. From Stop it would start another model call, and from PreCompact enter the summary. */
export const CONTEXT_EVENTS: Partial<Record<HookEvent, string>> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  file: 'PostToolUse',
}

export function outputOfEvent(event: HookEvent, output: HookOutput): string {
  const name = CONTEXT_EVENTS[event]
  return name ? commonOutput(name, output) : ''
}

/** For agents whose hooks can speak only to the model, which is asked to pass the notice on. */
export const contextWithNotice = ({ context, notice }: HookOutput): string =>
  [notice && `Tell the user: ${notice}`, context].filter(Boolean).join('\n\n')
