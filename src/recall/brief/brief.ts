import { readHead } from '../../git/work-tree.ts'
import { recordingGuidance } from '../../knowledge/guidance.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { QUOTE_NOTICE } from '../../memory/quote.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { notFetched } from '../../memory/sync/state.ts'
import { queuedEvents } from '../../queue/waiting.ts'
import { activeIntent } from '../../workflow/session/position.ts'
import { noteBriefed } from '../tell/told.ts'
import { chooseSessions } from './choose-sessions.ts'
import { type BriefContext, type BriefRequest, LOADED_VARIABLE } from './context.ts'
import { readDigest } from './digest-cache.ts'
import { fileParts } from './file-parts.ts'
import { handoversToAnnounce } from './handover-part.ts'
import { layOut, type Part } from './layout.ts'
import { nearby } from './nearby.ts'
import { lessonsPart, logPart, ruleParts } from './record-parts.ts'
import { workParts } from './work-parts.ts'

const OPENING = `Baton memory for this repository. ${QUOTE_NOTICE}\n\n`

/** In reading order. */
async function partsOf(context: BriefContext, budget: number): Promise<Part[]> {
  const queued = queuedEvents(context.clone.repo)
  const handovers = handoversToAnnounce(context)
  const near = nearby(context)
  const chosen = await chooseSessions(context, handovers[0], near)
  const work = await workParts(context, chosen, handovers, near.changed, budget)
  const shown = work.shown.concat(context.loaded ?? [])
  const intent = await activeIntent(context.memory, context.session)
  return [
    ...work.leading,
    ...(intent ? (await import('./workflow-part.ts')).workflowParts(intent, context.occasion) : []),
    ...ruleParts(context),
    ...work.continued,
    await lessonsPart(context, near.lessons, queued, shown),
    logPart(context, queued, shown),
    ...fileParts(context.clone),
  ]
}

const budgetOf = (clone: Clone, { harness }: BriefRequest): number =>
  Math.min(clone.config['brief.budget'], harness?.briefLimit ?? Number.POSITIVE_INFINITY)

async function briefWithLines(clone: Clone, memory: Snapshot, request: BriefRequest, budget: number) {
  const context = { ...request, clone, memory, digest: await readDigest(clone, memory), head: readHead(clone.repo) }
  const unfetched = notFetched(clone)
  const notice = unfetched && unfetched.length < budget ? `${unfetched}\n` : ''
  const parts = await partsOf(context, budget)
  const body = layOut(parts, budget - notice.length - OPENING.length)
  const lines = parts.flatMap((part) => part.lines ?? []).filter(({ text }) => body.includes(text))
  return { text: notice + (body && OPENING + body), lines }
}

/** What a session is told, or '' when there is nothing to tell. */
export const composeBrief = async (clone: Clone, memory: Snapshot, request: BriefRequest): Promise<string> =>
  (await briefWithLines(clone, memory, request, budgetOf(clone, request))).text

export async function briefForHook(clone: Clone, request: BriefRequest): Promise<string> {
  if (!clone.config['memory.load_on_start']) return ''
  const loaded = request.occasion === 'start' ? process.env[LOADED_VARIABLE] : undefined
  const budget = budgetOf(clone, request)
  const guidance = recordingGuidance(clone, request.session)
  // The guidance never takes more than half of a small budget.
  const ending = guidance && guidance.length <= budget / 2 ? `\n\n${guidance}` : ''
  const memory = await readMemory(clone, { readOnly: true })
  const { text, lines } = await briefWithLines(clone, memory, { ...request, loaded }, budget - ending.length)
  if (request.session) noteBriefed(clone.repo, request.session, lines)
  return (text + ending).trimStart()
}
