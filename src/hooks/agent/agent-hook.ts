import type { Repo } from '../../git/repo.ts'
import type { Harness, HookEvent, HookInput, HookOutput } from '../../harness/harness.ts'
import type { Clone } from '../../memory/clone.ts'
import { enqueue } from '../../queue/enqueue.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { noteCompacted } from '../../recall/tell/told.ts'
import { markFired } from '../../sessions/fired-hooks.ts'
import { hasOutbox } from '../../sessions/outbox.ts'
import { asActivity, logProblem, takeProblemNotice } from '../../sessions/problems.ts'
import { readSeen, readTerminal, type Seen, withSeenLock, writeSeen, writeTerminal } from '../../sessions/seen.ts'
import { isSameSession, type SessionRef } from '../../sessions/session-ref.ts'
import { takeSharingNotice } from '../../sessions/sharing-notice.ts'
import { explain } from '../../util/errors.ts'
import { paragraphs } from '../../util/text.ts'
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

/** What every step of one hook works with. */
interface Hooked {
  repo: Repo
  harness: Harness
  /** Opened at most once, and only for a hook that has something to say. */
  clone(): Promise<Clone>
  attempt: Attempt
}

/** Reads what was seen of the session, plans, and writes it back, with no other hook in between. */
function advance(repo: Repo, harness: Harness, { event, input }: HookCall, attempt: Attempt) {
  return withSeenLock(repo, async () => {
    const now = Date.now()
    const session = { agent: harness.name, id: input.sessionId ?? '' }
    const known = session.id ? await attempt(() => readSeen(repo, session)) : undefined
    const before = known ?? { ...session, root: repo.root, firstHookAt: now, lastHookAt: now }
    const plan = planHook(harness, event, before, input, now)
    return { plan, hasWork: await attempt(() => record(repo, harness, event, input, plan)) }
  })
}

/** What the memory has on the prompt or the files of this call. `said` is what the hook prints already. */
async function recall({ repo, harness, clone }: Hooked, { event, input }: HookCall, said = ''): Promise<string> {
  const { sessionId: id, subagent, prompt, files } = input
  if (!id) return ''
  const room = harness.briefLimit - paragraphs(said, ' ').length
  const listener = { repo, harness, reader: { agent: harness.name, id, subagent }, room, openClone: clone }
  if (event === 'prompt' && prompt && !input.automated)
    return (await import('../../recall/at-prompt.ts')).recallAtPrompt(listener, prompt)
  if (event === 'file' && files?.length)
    return (await import('../../recall/at-file.ts')).recallAtFile(listener, input.cwd ?? repo.root, files)
  return ''
}

async function handle(hooked: Hooked, call: HookCall): Promise<{ context?: string; isBriefing?: boolean }> {
  const { repo, harness, clone, attempt } = hooked
  const { event, input } = call
  // File hooks are many and run side by side, so they leave `seen` as it is.
  if (event === 'file') return { context: await attempt(() => recall(hooked, call)) }
  const session = input.sessionId ? { agent: harness.name, id: input.sessionId } : undefined
  const { plan, hasWork } = await advance(repo, harness, call, attempt)

  if (session && (event === 'pre-compact' || input.source === 'compact'))
    await attempt(() => noteCompacted(repo, session))
  if (event === 'session-start' || event === 'pre-compact' || plan.brief) {
    await attempt(() => followWorkflow(repo, event, session))
  }

  const occasion = plan.brief
  const brief =
    occasion &&
    (await attempt(async () => {
      const { briefForHook } = await import('../../recall/at-start.ts')
      return briefForHook(await clone(), { harness, occasion, session: session && plan.seen })
    }))
  if (session && event === 'session-start' && input.source !== 'compact') {
    await attempt(async () => (await import('../../knowledge/guidance.ts')).armReminder(await clone(), session))
  }
  if (session && brief && harness.keepsBrief) {
    const markBriefed = async () => writeSeen(repo, { ...(readSeen(repo, session) ?? plan.seen), briefed: true })
    await attempt(() => withSeenLock(repo, markBriefed))
  }
  const recalled = await attempt(() => recall(hooked, call, brief))
  if (hasWork) await attempt(() => wakeWorker(repo))
  return { context: paragraphs(brief, recalled), isBriefing: occasion !== undefined }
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
  const failures = new Set<string>()
  const attempt: Attempt = async (step) => {
    try {
      return await step()
    } catch (error) {
      failures.add(explain(error))
      return undefined
    }
  }

  const reported = { event, input }
  let opened: Promise<Clone> | undefined
  const hooked = { repo, harness, attempt, clone: () => (opened ??= openClone(repo)) }
  let said: Awaited<ReturnType<typeof handle>> = {}
  await asActivity(repo, source, async () => {
    for (const call of (await attempt(() => inferCalls(repo, harness, reported))) ?? [reported]) {
      said = await handle(hooked, call)
    }
    await attempt(() => markFired(repo, harness.name, event, input.sessionId !== undefined))
  })
  const unshared = said.isBriefing ? await attempt(async () => takeSharingNotice(await hooked.clone())) : undefined
  for (const failure of failures) logProblem(repo, source, failure)
  // The notice comes last, when the problems that this run has ended are out of the log.
  const notice = said.isBriefing ? await attempt(() => takeProblemNotice(repo)) : undefined
  return { context: said.context, notice: [notice, unshared].filter(Boolean).join('\n') || undefined }
}
