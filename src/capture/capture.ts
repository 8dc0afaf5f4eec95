import { isConfidentDecision, textsOf } from '../conversation/summary.ts'
import { combined } from '../distill/model/combine.ts'
import type { NewLink } from '../links/ledger.ts'
import type { Evidence } from '../links/outline.ts'
import { linkSession } from '../links/session-links.ts'
import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import { type NewEvent, readEvents } from '../memory/event.ts'
import { withoutForgotten } from '../memory/forget/items.ts'
import type { Description } from '../memory/message.ts'
import { actorOf } from '../memory/mint.ts'
import { dayLog, decisionLog, sessionPath } from '../memory/paths.ts'
import { formatSession, type Session } from '../memory/session-file.ts'
import { readSession, storedSessions } from '../memory/sessions.ts'
import { sharedRemote } from '../memory/source.ts'
import { commitChange } from '../memory/write.ts'
import { markDue } from '../sessions/model-due.ts'
import { isPrivate } from '../sessions/private.ts'
import { readCaptured, type Source, writeCaptured } from '../sessions/sources.ts'
import { type Distilled, OFFLINE, summarise } from '../sessions/summarise.ts'
import { assertWithin } from '../util/limits.ts'
import { snapshotRecordFolders } from '../workflow/session/snapshot.ts'
import { spooledLifecycle } from './lifecycle.ts'

/** `held` is a session that did nothing for a team, in a clone that shares. */
export type Outcome = 'stored' | 'unchanged' | 'empty' | 'private' | 'forgotten' | 'held'

interface Capture extends Distilled {
  outcome: Outcome
}

export interface CaptureOptions {
  /** Someone asked for this very session, so it is never held back. */
  byName?: boolean
  /** No later capture may come, so waiting life-cycle events are committed even if nothing else is new. */
  final?: boolean
  /** Commits to link to it, besides those in its transcript. */
  commits?: readonly Evidence[]
}

function storedCopy(draft: Draft, { session, conversation }: Distilled): Session | undefined {
  // Where the transcript has no times, the start that was guessed first stands.
  const row = conversation.startedAt ? session : storedSessions(draft.base).find(({ name }) => name === session.name)
  return row && readSession(draft, row)
}

function concernsTheTeam(draft: Draft, { session, conversation }: Distilled): boolean {
  if (session.files.length > 0 || session.items.some(isConfidentDecision)) return true
  if (conversation.turns.some(({ entries }) => entries.some(({ kind }) => kind === 'commit'))) return true
  const months = new Set([session.startedAt, session.endedAt, new Date().toISOString()].map(decisionLog))
  return readEvents(draft, ...months).some((event) => event.session === session.name)
}

/** An offline capture keeps what a model wrote of the earlier turns. */
function withModelsItems(fresh: Session, stored: Session | undefined, { conversation }: Distilled): Session {
  if (fresh.distiller !== OFFLINE || !stored?.modelRead) return fresh
  const { distiller, modelRead } = stored
  const summary = combined({ ...stored, reach: modelRead }, fresh, conversation.turns)
  return summary === fresh ? fresh : { ...fresh, ...summary, distiller, modelRead }
}

/** The next revision, or undefined if the stored one is as good. */
function revised(fresh: Session, stored: Session | undefined): Session | undefined {
  if (!stored) return fresh
  const isFromNewerDistiller = (stored.distillerVersion ?? 1) > (fresh.distillerVersion ?? 1)
  if (stored.records > fresh.records || (stored.records === fresh.records && isFromNewerDistiller)) return undefined
  const { author, email, startedAt, records, revision } = stored
  const next = { ...fresh, author, email, startedAt }
  const isSame = formatSession({ ...next, records, revision }) === formatSession(stored)
  return isSame ? undefined : { ...next, revision: revision + 1 }
}

const listed = (label: string, items: readonly string[]) =>
  items.length > 0 ? [`${label} ${[...new Set(items)].join(', ')}`] : []

interface Besides {
  linked: readonly Pick<NewLink, 'commit'>[]
  lifecycle: readonly NewEvent[]
}

function describe(
  clone: Clone,
  session: Session,
  stored: Session | undefined,
  { linked, lifecycle }: Besides,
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

/** Stores what was distilled. Storing the same again changes nothing. */
export async function storeSession(clone: Clone, distilled: Distilled, options: CaptureOptions = {}): Promise<Capture> {
  const { repo } = clone
  const { source } = distilled
  if (isPrivate(repo, source)) return { ...distilled, outcome: 'private' }
  await snapshotRecordFolders(clone, source)
  if (!distilled.hasContent) return { ...distilled, outcome: 'empty' }

  const capture: Capture = { ...distilled, outcome: 'unchanged' }
  const spooled = spooledLifecycle(repo, source)
  let carried = readCaptured(repo, source)?.carriedEvents ?? 0
  const waiting = spooled.slice(carried)

  await commitChange(clone, async (draft) => {
    const { name } = distilled.session
    const forgotten = draft.forgotten()
    const fresh = withoutForgotten(distilled.session, forgotten)
    const stored = storedCopy(draft, distilled)
    const isOutdone = fresh.distiller === OFFLINE && stored?.records === fresh.records && stored.distiller !== OFFLINE
    const next = isOutdone ? undefined : revised(withModelsItems(fresh, stored, distilled), stored)
    capture.session = next ?? stored ?? fresh
    const subject = {
      ...capture.session,
      summary: capture.session,
      turns: distilled.conversation.turns,
      roots: distilled.roots,
    }
    const links = await linkSession(draft, subject, options.commits)
    const isWanted = stored || options.byName || links
    const isHeld = !isWanted && sharedRemote(clone) && !concernsTheTeam(draft, distilled)
    capture.outcome = forgotten.has(name) ? 'forgotten' : isHeld ? 'held' : next ? 'stored' : 'unchanged'
    if (capture.outcome !== 'stored' && !(capture.outcome === 'unchanged' && (options.final || links?.isChanged)))
      return undefined

    if (next) {
      const text = formatSession(next)
      assertWithin('sessionBytes', Buffer.byteLength(text), `The session ${name}`)
      draft.write(sessionPath(name, next.startedAt), text)
    }
    for (const event of waiting) draft.append(dayLog(event.time), event)
    const linked = links?.write() ?? []
    carried = spooled.length
    return describe(clone, capture.session, stored, { linked, lifecycle: waiting })
  })
  const isNews = capture.outcome === 'stored' || (capture.outcome === 'unchanged' && options.final)
  if (isNews && distilled.session.distiller === OFFLINE && clone.config['llm.compaction.llm'] !== 'none')
    markDue(repo, source)
  if (capture.outcome !== 'held') writeCaptured(repo, source, carried)
  return capture
}

export const captureSource = async (clone: Clone, source: Source, options?: CaptureOptions): Promise<Capture> =>
  storeSession(clone, await summarise(clone, source), options)
