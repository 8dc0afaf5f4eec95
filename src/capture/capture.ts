import { isConfidentDecision, OFFLINE, textsOf } from '../conversation/summary.ts'
import { Ledger, type NewLink } from '../links/ledger.ts'
import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import type { NewEvent } from '../memory/event.ts'
import type { Description } from '../memory/message.ts'
import { actorOf } from '../memory/mint.ts'
import { dayLog, decisionLog, FORGOTTEN, sessionFolder, sessionPath } from '../memory/paths.ts'
import { formatSession } from '../memory/session-file.ts'
import { commitPlan } from '../memory/write.ts'
import { markDue } from '../sessions/model-due.ts'
import { isPrivate } from '../sessions/private.ts'
import { readCaptured, type Source, writeCaptured } from '../sessions/sources.ts'
import { type Distilled, summarise } from '../sessions/summarise.ts'
import { assertWithin } from '../util/limits.ts'
import { plural } from '../util/text.ts'
import { snapshotIntentFolders } from '../workflow/session/snapshot.ts'
import { spooledLifecycle } from './lifecycle.ts'
import { type CaptureOptions, type CapturePlan, planCapture } from './plan.ts'

export type { CaptureOptions }
export type Outcome = CapturePlan['outcome'] | 'empty' | 'private'

export interface Capture extends Distilled {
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

/** A session that is to be stored, with its life-cycle events that wait and how many of those were stored before. */
interface Candidate {
  distilled: Distilled
  spooled: NewEvent[]
  carried: number
}

type Planned = Candidate & CapturePlan

const waitingEvents = ({ spooled, carried }: Candidate) => spooled.slice(carried)

/** The folders that storing these sessions reads. */
function foldersOf(candidates: readonly Candidate[]): string[] {
  const times = candidates.flatMap(({ distilled: { session } }) => [session.startedAt, session.endedAt])
  return [FORGOTTEN, ...new Set(times.flatMap((time) => [sessionFolder(time), dayLog(time), decisionLog(time)]))]
}

async function planAll(clone: Clone, draft: Draft, candidates: readonly Candidate[], options: CaptureOptions) {
  draft.base.preload(foldersOf(candidates))
  const ledger = new Ledger(draft)
  const planned: Planned[] = []
  for (const candidate of candidates) {
    planned.push({ ...candidate, ...(await planCapture(clone, ledger, candidate.distilled, options)) })
  }
  return { ledger, planned }
}

/** Writes the sessions, their links and the life-cycle events that were waiting. */
function applyAll(clone: Clone, ledger: Ledger, planned: readonly Planned[]): Description | undefined {
  const changed = planned.filter(({ needsCommit }) => needsCommit)
  const [first, second] = changed
  if (!first) return undefined
  for (const one of changed) {
    const { session } = one
    if (one.outcome === 'stored') {
      const text = formatSession(session)
      assertWithin('sessionBytes', Buffer.byteLength(text), `The session ${session.name}`)
      ledger.draft.write(sessionPath(session.name, session.startedAt), text)
    }
    for (const event of waitingEvents(one)) ledger.draft.append(dayLog(event.time), event)
  }
  const linked = ledger.write()
  // A purge finds a message by the one session that its trailer names, so a message for several quotes none of them.
  if (second) return { subject: `session: capture ${plural(changed.length, 'session')}` }
  return describe(clone, first, linked, waitingEvents(first))
}

function noteStored(clone: Clone, planned: Planned, options: CaptureOptions): void {
  const { distilled, outcome, needsCommit, spooled, carried } = planned
  const isNews = outcome === 'stored' || (outcome === 'unchanged' && options.final)
  if (isNews && distilled.session.distiller === OFFLINE && clone.config['llm.compaction.llm'] !== 'none')
    markDue(clone.repo, distilled.source)
  if (outcome !== 'held') writeCaptured(clone.repo, distilled.source, needsCommit ? spooled.length : carried)
}

/** Stores what was distilled, all in one commit. Storing the same again changes nothing. */
export async function storeSessions(
  clone: Clone,
  sessions: readonly Distilled[],
  options: CaptureOptions = {},
): Promise<Capture[]> {
  const { repo } = clone
  const allowed = sessions.filter(({ source }) => !isPrivate(repo, source))
  const newest = allowed.at(-1)
  if (newest) await snapshotIntentFolders(clone, allowed.length === 1 ? newest.source : undefined)
  const candidates = allowed
    .filter(({ hasContent }) => hasContent)
    .map((distilled) => ({
      distilled,
      spooled: spooledLifecycle(repo, distilled.source),
      carried: readCaptured(repo, distilled.source)?.carriedEvents ?? 0,
    }))
  const planned = candidates.length > 0 ? await commitAll(clone, candidates, options) : []
  for (const one of planned) noteStored(clone, one, options)
  return sessions.map((distilled) => {
    const { session = distilled.session, outcome } = planned.find((one) => one.distilled === distilled) ?? {}
    return { ...distilled, session, outcome: outcome ?? (allowed.includes(distilled) ? 'empty' : 'private') }
  })
}

async function commitAll(clone: Clone, candidates: readonly Candidate[], options: CaptureOptions): Promise<Planned[]> {
  const { plan } = await commitPlan(clone, {
    plan: (draft) => planAll(clone, draft, candidates, options),
    apply: (_, { ledger, planned }) => applyAll(clone, ledger, planned),
  })
  return plan.planned
}

export const storeSession = async (clone: Clone, distilled: Distilled, options?: CaptureOptions): Promise<Capture> =>
  (await storeSessions(clone, [distilled], options))[0] as Capture

export const captureSource = async (clone: Clone, source: Source, options?: CaptureOptions): Promise<Capture> =>
  storeSession(clone, await summarise(clone, source), options)
