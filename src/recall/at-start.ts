import { changedFiles } from '../git/work-tree.ts'
import { recordingGuidance } from '../knowledge/guidance.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { type BriefRequest, budgetOf, LOADED_VARIABLE } from './brief/context.ts'
import { preparedBrief } from './brief/prepared.ts'
import { noteBriefed } from './tell/told.ts'

/** Baton's own lines for the end of a brief, which never take more than half of a small budget, and the room that they leave. */
export function frameOf(clone: Clone, request: BriefRequest): { ending: string; room: number } {
  const budget = budgetOf(clone, request)
  const guidance = recordingGuidance(clone, request.session)
  const ending = guidance && guidance.length <= budget / 2 ? `\n\n${guidance}` : ''
  return { ending, room: budget - ending.length }
}

/** What a hook says as a session starts or after a compaction, or ''. */
export async function briefForHook(clone: Clone, given: BriefRequest): Promise<string> {
  if (!clone.config['memory.load_on_start']) return ''
  const memory = await readMemory(clone, { readOnly: true })
  const loaded = given.occasion === 'start' ? process.env[LOADED_VARIABLE] : undefined
  const request = { ...given, loaded, changed: memory.tip ? changedFiles(clone.repo) : [] }
  const { ending, room } = frameOf(clone, request)
  const { text, points, shown } =
    (await preparedBrief(clone, memory, request, room)) ??
    (await (await import('./brief/brief.ts')).briefInFull(clone, memory, request, room))
  if (request.session) noteBriefed(clone.repo, request.session, points, shown)
  return (text + ending).trimStart()
}
