import { isConfidentDecision, OFFLINE } from '../conversation/summary.ts'
import { combined } from '../distill/model/combine.ts'
import type { Ledger } from '../links/ledger.ts'
import type { Evidence } from '../links/outline.ts'
import { linkSession, type Subject } from '../links/session-links.ts'
import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import { readEvents } from '../memory/event.ts'
import { withoutForgotten } from '../memory/forget/items.ts'
import { withItemIds } from '../memory/item-ids.ts'
import { decisionLog } from '../memory/paths.ts'
import { sharedRemote } from '../memory/remote.ts'
import { formatSession, type Session } from '../memory/session-file.ts'
import { readSession, sessionTable } from '../memory/sessions.ts'
import type { Distilled } from '../sessions/summarise.ts'
import { ownIntentId } from '../workflow/active.ts'
import { auditFolder } from '../workflow/paths.ts'

export interface CaptureOptions {
  /** Someone asked for this very session, so it is never held back. */
  byName?: boolean
  /** No later capture may come, so waiting life-cycle events are committed even if nothing else is new. */
  final?: boolean
  /** Commits to link to it, besides those in its transcript. */
  commits?: readonly Evidence[]
  /** Its part in those commits, where other sessions were taken into account. */
  shares?: Subject['shares']
  /** The caller links all the commits afterwards. */
  linksLater?: boolean
}

/** What a capture is to do to one tip of the memory. */
export interface CapturePlan {
  /** `held` is a session that did nothing for a team, in a clone that shares. Only `stored` writes the session's file. */
  outcome: 'stored' | 'unchanged' | 'forgotten' | 'held'
  /** The session as it stands after the capture. */
  session: Session
  /** The revision that the memory has so far. */
  stored: Session | undefined
  needsCommit: boolean
}

function storedCopy(draft: Draft, { session, conversation }: Distilled): Session | undefined {
  // A transcript with no times gets a guessed start, which may differ each time, so the stored
  // session is found by name.
  const row = conversation.startedAt ? session : sessionTable(draft.base).find(session.name)[0]
  return row && readSession(draft, row)
}

function concernsTheTeam(draft: Draft, { session, conversation }: Distilled): boolean {
  if (session.files.length > 0 || session.items.some(isConfidentDecision)) return true
  if (conversation.turns.some(({ entries }) => entries.some(({ kind }) => kind === 'commit'))) return true
  const months = new Set([session.startedAt, session.endedAt, new Date().toISOString()].map(decisionLog))
  const intent = ownIntentId(draft.clone.repo, session.name)
  const workflowLog = intent ? [auditFolder(intent)] : []
  return readEvents(draft, ...months, ...workflowLog).some((event) => event.session === session.name)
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

/** Decides, and notes the session's links in the ledger. It edits nothing. */
export async function planCapture(
  clone: Clone,
  ledger: Ledger,
  distilled: Distilled,
  options: CaptureOptions,
): Promise<CapturePlan> {
  const { draft } = ledger
  const forgotten = draft.forgotten()
  const { turns } = distilled.conversation
  const stored = storedCopy(draft, distilled)
  const identified = withItemIds(withModelsItems(distilled.session, stored, distilled), turns, stored?.items)
  const fresh = withoutForgotten(identified, turns, draft)
  const isOutdone =
    distilled.session.distiller === OFFLINE && stored?.records === fresh.records && stored.distiller !== OFFLINE
  const next = isOutdone ? undefined : revised(fresh, stored)
  const session = next ?? stored ?? fresh

  const subject = {
    ...session,
    summary: session,
    turns,
    roots: distilled.roots,
    model: distilled.conversation.model,
    shares: options.shares,
  }
  const hasCommits = !options.linksLater && (await linkSession(ledger, subject, options.commits))
  const isWanted = stored || options.byName || hasCommits
  const isHeld = !isWanted && sharedRemote(clone) && !concernsTheTeam(draft, distilled)
  const outcome = forgotten.has(fresh.name) ? 'forgotten' : isHeld ? 'held' : next ? 'stored' : 'unchanged'
  const hasOtherNews = options.final || ledger.hasChangesFor(session.name)
  const needsCommit = outcome === 'stored' || (outcome === 'unchanged' && hasOtherNews)
  return { outcome, session, stored, needsCommit }
}
