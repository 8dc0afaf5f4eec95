import { isConfidentDecision, textsOf } from '../conversation/summary.ts'
import type { NewLink } from '../links/ledger.ts'
import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import type { NewEvent } from '../memory/event.ts'
import type { Description } from '../memory/message.ts'
import { actorOf } from '../memory/mint.ts'
import { dayLog, sessionPath } from '../memory/paths.ts'
import { formatSession } from '../memory/session-file.ts'
import { commitPlan } from '../memory/write.ts'
import { markDue } from '../sessions/model-due.ts'
import { isPrivate } from '../sessions/private.ts'
import { readCaptured, type Source, writeCaptured } from '../sessions/sources.ts'
import { type Distilled, OFFLINE, summarise } from '../sessions/summarise.ts'
import { assertWithin } from '../util/limits.ts'
import { snapshotIntentFolders } from '../workflow/session/snapshot.ts'
import { spooledLifecycle } from './lifecycle.ts'
import { type CaptureOptions, type CapturePlan, planCapture } from './plan.ts'

export type { CaptureOptions }
export type Outcome = CapturePlan['outcome'] | 'empty' | 'private'

interface Capture extends Distilled {
  outcome: Outcome
}

const listed = (label: string, items: readonly string[]) =>
  items.length > 0 ? [`${label} ${[...new Set(items)].join(', ')}`] : []

function describe(
  clone: Clone,
  { session, stored }: CapturePlan,
  linked: readonly Pick<NewLink, 'commit'>[],
  lifecycle: readonly NewEvent[],
): Description {
  const known = textsOf(stored?.items ?? [], 'Decisions')
  const decided = session.items.filter((item) => isConfidentDecision(item) && !known.includes(item.text))
  return {
    ...actorOf(clone, session),
    subject: `session: ${session.title}`,
    details: [
      ...decided.map(({ text }) => `Decision (inferred): ${text}`),
      ...listed(
        'Linked to',
        linked.map(({ commit }) => commit.slice(0, 12)),
      ),
      ...listed(
        'The session',
        lifecycle.map(({ type }) => type.replace('session.', '')),
      ),
    ],
  }
}

/** Writes the session, its links and the life-cycle events that were waiting. */
function applyCapture(
  clone: Clone,
  draft: Draft,
  plan: CapturePlan,
  lifecycle: readonly NewEvent[],
): Description | undefined {
  if (!plan.needsCommit) return undefined
  const { session } = plan
  if (plan.outcome === 'stored') {
    const text = formatSession(session)
    assertWithin('sessionBytes', Buffer.byteLength(text), `The session ${session.name}`)
    draft.write(sessionPath(session.name, session.startedAt), text)
  }
  for (const event of lifecycle) draft.append(dayLog(event.time), event)
  return describe(clone, plan, plan.links?.write() ?? [], lifecycle)
}

/** Stores what was distilled. Storing the same again changes nothing. */
export async function storeSession(clone: Clone, distilled: Distilled, options: CaptureOptions = {}): Promise<Capture> {
  const { repo } = clone
  const { source } = distilled
  if (isPrivate(repo, source)) return { ...distilled, outcome: 'private' }
  await snapshotIntentFolders(clone, source)
  if (!distilled.hasContent) return { ...distilled, outcome: 'empty' }

  const spooled = spooledLifecycle(repo, source)
  const carried = readCaptured(repo, source)?.carriedEvents ?? 0
  const { plan } = await commitPlan(clone, {
    plan: (draft) => planCapture(clone, draft, distilled, options),
    apply: (draft, planned) => applyCapture(clone, draft, planned, spooled.slice(carried)),
  })

  const { outcome, session } = plan
  const isNews = outcome === 'stored' || (outcome === 'unchanged' && options.final)
  if (isNews && distilled.session.distiller === OFFLINE && clone.config['llm.compaction.llm'] !== 'none')
    markDue(repo, source)
  if (outcome !== 'held') writeCaptured(repo, source, plan.needsCommit ? spooled.length : carried)
  return { ...distilled, session, outcome }
}

export const captureSource = async (clone: Clone, source: Source, options?: CaptureOptions): Promise<Capture> =>
  storeSession(clone, await summarise(clone, source), options)
