import type { Repo } from '../../git/repo.ts'
import type { Harness, HookEvent, HookInput, HookOutput } from '../../harness/harness.ts'
import type { Clone } from '../../memory/clone.ts'
import { enqueue } from '../../queue/enqueue.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { markFired } from '../../sessions/fired-hooks.ts'
import { hasOutbox } from '../../sessions/outbox.ts'
import { asActivity, logProblem, takeProblemNotice } from '../../sessions/problems.ts'
import { readSeen, readTerminal, type Seen, writeSeen, writeTerminal } from '../../sessions/seen.ts'
import { isSameSession, type SessionRef } from '../../sessions/session-ref.ts'
import { explain } from '../../util/errors.ts'
import { openClone } from '../../worker/open-clone.ts'
import { hasSeenWorkflow } from '../../workflow/active.ts'
import { type HookCall, inferCalls } from './infer.ts'
import { type HookPlan, planHook } from './plan.ts'

/** Notes which session this terminal is running and, after a clear, which session was cleared. */
function noteTerminalSession(repo: Repo, harness: Harness, event: HookEvent, input: HookInput, seen: Seen): Seen {
  const isUse = event === 'session-start' || event === 'prompt' || (event === 'session-end' && input.reason === 'clear')
  if (!isUse) return seen
  const terminal = harness.terminal?.(process.env)
  const last = readTerminal(repo, harness.name, terminal)
  if (isSameSession(seen, last)) return seen
  writeTerminal(repo, terminal, seen)
  return input.source === 'clear' ? { ...seen, cleared: last } : seen
}

/** Puts the plan on the disk, and says whether the worker has something to do. */
function record(repo: Repo, harness: Harness, event: HookEvent, input: HookInput, plan: HookPlan): boolean {
  const { seen, lifecycle, capture } = plan
  const isStart = event === 'session-start' && input.source !== 'compact'
  const hasJob = Boolean(input.sessionId && (lifecycle || capture || (event === 'stop' && hasOutbox(repo, seen))))
  if (hasJob) {
    const { agent, id, transcript } = seen
    enqueue(repo, {
      kind: 'session',
      session: { agent, id },
      transcript,
      lifecycle,
      capture,
      awaitReply: !!input.lastReply,
    })
  }
  if (isStart) enqueue(repo, { kind: 'catch-up', starting: input.sessionId })
  if (input.sessionId) writeSeen(repo, noteTerminalSession(repo, harness, event, input, seen))
  return hasJob || isStart
}

type Attempt = <T>(step: () => T | Promise<T>) => Promise<T | undefined>

async function handle(repo: Repo, harness: Harness, { event, input }: HookCall, attempt: Attempt): Promise<HookOutput> {
  const now = Date.now()
  const session = input.sessionId ? { agent: harness.name, id: input.sessionId } : undefined
  // File hooks run side by side, so they leave `seen` as it is.
  if (event === 'file') return {}
  const known = session && (await attempt(() => readSeen(repo, session)))
  const before = known ?? {
    agent: harness.name,
    id: '',
    ...session,
    root: repo.root,
    firstHookAt: now,
    lastHookAt: now,
  }
  const plan = planHook(harness, event, before, input, now)
  const hasWork = await attempt(() => record(repo, harness, event, input, plan))

  if (event === 'session-start' || event === 'pre-compact' || plan.brief) {
    await attempt(() => followWorkflow(repo, event, session))
  }

  let clone: Clone | undefined
  const output: HookOutput = {}
  const occasion = plan.brief
  if (occasion) {
    output.context = await attempt(async () => {
      const { briefForHook } = await import('../../recall/brief/brief.ts')
      clone = await openClone(repo)
      return briefForHook(clone, { harness, occasion, session: session && plan.seen })
    })
  }
  // Where a brief was due and there is no clone, its failure to open has been logged.
  if (session && event === 'session-start' && input.source !== 'compact' && (clone || !occasion)) {
    await attempt(async () => {
      const { armReminder } = await import('../../knowledge/guidance.ts')
      armReminder(clone ?? (await openClone(repo)), session)
    })
  }
  if (session && output.context && harness.keepsBrief) {
    await attempt(() => writeSeen(repo, { ...(readSeen(repo, session) ?? plan.seen), briefed: true }))
  }
  if (hasWork) await attempt(() => wakeWorker(repo))
  return output
}

async function followWorkflow(repo: Repo, event: HookEvent, session: SessionRef | undefined): Promise<void> {
  if (!hasSeenWorkflow(repo)) return
  const { beforeCompaction, inheritIntent } = await import('../../workflow/session/hook.ts')
  if (session) inheritIntent(repo, session)
  if (event === 'pre-compact') await beforeCompaction(await openClone(repo), session)
}

/** Each step may fail on its own, so that a full disk does not prevent the brief, nor a bad config the capture. */
export async function runAgentHook(
  repo: Repo,
  harness: Harness,
  event: HookEvent,
  input: HookInput,
): Promise<HookOutput> {
  const source = `${harness.name} ${event}`
  const failures: string[] = []
  const attempt: Attempt = async (step) => {
    try {
      return await step()
    } catch (error) {
      failures.push(explain(error))
      return undefined
    }
  }

  const reported = { event, input }
  let output: HookOutput = {}
  await asActivity(repo, source, async () => {
    for (const call of (await attempt(() => inferCalls(repo, harness, reported))) ?? [reported]) {
      output = await handle(repo, harness, call, attempt)
    }
    await attempt(() => markFired(repo, harness.name, event, input.sessionId !== undefined))
  })
  for (const failure of failures) logProblem(repo, source, failure)
  // The notice comes last, when the problems that this run has ended are out of the log.
  if ('context' in output) output.notice = await attempt(() => takeProblemNotice(repo))
  return output
}
