import type { Harness, HookEvent, HookInput } from '../../harness/harness.ts'
import type { LifecycleEvent, SessionJob } from '../../queue/job.ts'
import { type Seen, STOP_CAPTURE_INTERVAL_MS } from '../../sessions/seen.ts'

/** What one hook call leads to. */
export interface HookPlan {
  seen: Seen
  lifecycle?: LifecycleEvent
  capture?: SessionJob['capture']
  /** The brief to print now. */
  brief?: Seen['briefDue']
}

function onStart(seen: Seen, { source = 'startup' }: HookInput): HookPlan {
  if (source === 'compact') {
    const after = { ...seen, compacting: undefined, briefDue: 'compact' } as const
    return seen.compacting
      ? { seen: after }
      : { seen: after, lifecycle: { type: 'session.compacted' }, capture: 'pre-compact' }
  }
  // A forked session inherits the conversation, which already holds a brief.
  const due = source === 'clear' || source === 'fork' ? undefined : 'start'
  return {
    seen: { ...seen, openedAt: seen.lastHookAt, briefDue: source === 'resume' && seen.briefed ? seen.briefDue : due },
    lifecycle: { type: source === 'resume' ? 'session.resumed' : 'session.started', detail: source },
  }
}

function onEvent(event: HookEvent, seen: Seen, input: HookInput, now: number): HookPlan {
  switch (event) {
    case 'session-start':
      return onStart(seen, input)
    case 'prompt':
      if (input.automated) return { seen: { ...seen, compacting: undefined } }
      return { seen: { ...seen, compacting: undefined, lastPromptAt: now, prompts: (seen.prompts ?? 0) + 1 } }
    case 'file':
      return { seen }
    case 'stop':
      // Math.abs: after the clock is set back, the last capture seems to lie in the future.
      return Math.abs(now - (seen.captureAskedAt ?? 0)) < STOP_CAPTURE_INTERVAL_MS
        ? { seen }
        : { seen, capture: 'stop' }
    case 'pre-compact':
      return {
        seen: { ...seen, compacting: true, briefDue: 'compact' },
        lifecycle: { type: 'session.compacted' },
        capture: 'pre-compact',
      }
    case 'session-end':
      // Some agents announce one end several times.
      return {
        seen: { ...seen, ended: input.reason ?? 'other' },
        lifecycle: seen.ended ? undefined : { type: 'session.ended', detail: input.reason },
        capture: 'session-end',
      }
  }
}

export function planHook(harness: Harness, event: HookEvent, before: Seen, input: HookInput, now: number): HookPlan {
  const ended = event === 'session-end' ? before.ended : undefined
  const current = { ...before, ended, lastHookAt: now, transcript: input.transcript ?? before.transcript }
  const plan = onEvent(event, current, input, now)
  const due = plan.seen.briefDue
  const brief = due && harness.briefOn[due] === event ? due : undefined
  const captureAskedAt = plan.capture ? now : before.captureAskedAt
  return { ...plan, brief, seen: { ...plan.seen, captureAskedAt, briefDue: brief ? undefined : due } }
}
