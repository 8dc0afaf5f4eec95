import { readHead } from '../../git/work-tree.ts'
import { recordingGuidance } from '../../knowledge/guidance.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { QUOTE_NOTICE } from '../../memory/quote.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { notFetched } from '../../memory/sync/state.ts'
import { queuedEvents } from '../../queue/waiting.ts'
import { activeIntent } from '../../workflow/session/position.ts'
import { checked } from './checked.ts'
import { chooseSessions } from './choose-sessions.ts'
import { type BriefContext, type BriefRequest, LOADED_VARIABLE } from './context.ts'
import { readDigest } from './digest-cache.ts'
import { fileParts } from './file-parts.ts'
import { handoverParts, handoversToAnnounce } from './handover-part.ts'
import { layOut, type Part } from './layout.ts'
import { indexPart, logPart } from './record-parts.ts'
import { AFTER_COMPACTION, sessionPart, TEAMMATE_SECTIONS } from './session-part.ts'

const OPENING = `Baton memory for this repository. ${QUOTE_NOTICE}\n\n`

/** In reading order. Shares are out of about 100. */
async function partsOf(context: BriefContext): Promise<Part[]> {
  const queued = queuedEvents(context.clone.repo)
  const handovers = handoversToAnnounce(context)
  const chosen = await chooseSessions(context, handovers[0])
  const { own, handed, last, teammates, log } = await checked(context, chosen, queued)
  const shown = [own, handed, last, ...teammates].flatMap((session) => session?.name ?? []).concat(context.loaded ?? [])
  const intent = await activeIntent(context.memory, context.session)
  return [
    ...(own ? [sessionPart('# This session, before it was compacted', own, 80, AFTER_COMPACTION)] : []),
    ...handoverParts(handovers, handed, own ? 25 : 80),
    ...(intent ? (await import('./workflow-part.ts')).workflowParts(intent, context.occasion) : []),
    indexPart(context, queued),
    ...(last ? [sessionPart('# Your last session', last, own ? 15 : 50)] : []),
    ...teammates.map((session, at) =>
      sessionPart("# A teammate's session", session, at === 0 ? 20 : 10, TEAMMATE_SECTIONS),
    ),
    logPart(context, log, shown),
    ...fileParts(context.clone),
  ]
}

const budgetOf = (clone: Clone, { harness }: BriefRequest): number =>
  Math.min(clone.config['brief.budget'], harness?.briefLimit ?? Number.POSITIVE_INFINITY)

/** What a session is told, or '' when there is nothing to tell. */
export async function composeBrief(
  clone: Clone,
  memory: Snapshot,
  request: BriefRequest,
  budget = budgetOf(clone, request),
): Promise<string> {
  const context = { ...request, clone, memory, digest: await readDigest(clone, memory), head: readHead(clone.repo) }
  const unfetched = notFetched(clone)
  const notice = unfetched && unfetched.length < budget ? `${unfetched}\n` : ''
  const body = layOut(await partsOf(context), budget - notice.length - OPENING.length)
  return notice + (body && OPENING + body)
}

export async function briefForHook(clone: Clone, request: BriefRequest): Promise<string> {
  if (!clone.config['memory.load_on_start']) return ''
  const loaded = request.occasion === 'start' ? process.env[LOADED_VARIABLE] : undefined
  const budget = budgetOf(clone, request)
  const guidance = recordingGuidance(clone, request.session)
  // The guidance never takes more than half of a small budget.
  const ending = guidance && guidance.length <= budget / 2 ? `\n\n${guidance}` : ''
  const memory = await readMemory(clone, { readOnly: true })
  const brief = await composeBrief(clone, memory, { ...request, loaded }, budget - ending.length)
  return (brief + ending).trimStart()
}
