import type { HookEvent } from '../harness.ts'

export const AGENT = 'claude-code'

export const EVENT_NAMES: Record<HookEvent, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  file: 'PostToolUse',
  stop: 'Stop',
  'pre-compact': 'PreCompact',
  'session-end': 'SessionEnd',
}
