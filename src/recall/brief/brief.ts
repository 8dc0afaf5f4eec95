import { readHead } from '../../git/work-tree.ts'
import type { Clone } from '../../memory/clone.ts'
import { QUOTE_NOTICE } from '../../memory/quote.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { notFetched } from '../../memory/sync/state.ts'
import { queuedEvents } from '../../queue/waiting.ts'
import { activeIntent } from '../../workflow/session/position.ts'
import type { Point } from '../tell/told.ts'
import { chooseSessions } from './choose-sessions.ts'
import { type BriefContext, type BriefRequest, budgetOf } from './context.ts'
import { readDigest } from './digest-cache.ts'
import { fileParts } from './file-parts.ts'
import { handoversToAnnounce } from './handover-part.ts'
import { layOut, type Part } from './layout.ts'
import { nearby } from './nearby.ts'
import { lessonsPart, logPart, ruleParts } from './record-parts.ts'
import { workParts } from './work-parts.ts'

const OPENING = `Baton memory for this repository. ${QUOTE_NOTICE}\n\n`

/** In reading order. */
async function partsOf(context: BriefContext, budget: number) {
  const queued = queuedEvents(context.clone.repo)
  const handovers = handoversToAnnounce(context)
  const near = nearby(context)
  const chosen = await chooseSessions(context, handovers[0], near)
  const work = await workParts(context, chosen, handovers, near.changed, budget)
  const shown = work.shown.concat(context.loaded ?? [])
  const intent = await activeIntent(context.memory, context.session)
  const parts: Part[] = [
    ...work.leading,
    ...(intent ? (await import('./workflow-part.ts')).workflowParts(intent, context.occasion) : []),
    ...ruleParts(context, chosen.own),
    ...work.continued,
    await lessonsPart(context, near.lessons, queued, shown),
    logPart(context, queued, shown),
    ...fileParts(context.clone),
  ]
  return { parts, chosen, shown }
}

/** A brief, and what it was made of. */
export async function briefInFull(clone: Clone, memory: Snapshot, request: BriefRequest, budget: number) {
  const context = { ...request, clone, memory, digest: await readDigest(clone, memory), head: readHead(clone.repo) }
  const unfetched = notFetched(clone)
  const notice = unfetched && unfetched.length < budget ? `${unfetched}\n` : ''
  const { parts, chosen, shown } = await partsOf(context, budget)
  const body = layOut(parts, budget - notice.length - OPENING.length)
  const points: Point[] = parts.flatMap((part) => part.lines ?? []).filter(({ text }) => body.includes(text))
  const fitted = shown.filter((name) => body.includes(name))
  return { text: notice + (body && OPENING + body), points, shown: fitted, chosen, digest: context.digest }
}

/** What a session is told, or '' when there is nothing to tell. */
export const composeBrief = async (clone: Clone, memory: Snapshot, request: BriefRequest): Promise<string> =>
  (await briefInFull(clone, memory, request, budgetOf(clone, request))).text
