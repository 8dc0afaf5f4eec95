import { rulesInForce } from '../knowledge/rules/in-force.ts'
import type { Clone } from '../memory/clone.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { readSeen } from '../sessions/seen.ts'
import type { RecallIndex } from './index/entry.ts'
import { forPrompt } from './select/for-prompt.ts'
import { hasSubject, questionOf } from './select/question.ts'
import { ruleLine } from './tell/lines.ts'
import { glance, type Listener, lookUp, situationOf, tell } from './tell/listener.ts'
import { noteBriefed, readTold } from './tell/told.ts'
import { untold, vet } from './tell/vet.ts'

/** A few more than fit in the default budget, since some will prove not to hold. */
export const ITEMS_JUDGED = 14

function standingRules(clone: Clone, memory: Snapshot, agent: string) {
  if (!clone.config['memory.load_on_start']) return []
  return rulesInForce(clone, memory, agent)
    .standing.filter(({ paths }) => paths.length === 0)
    .reverse()
    .map(ruleLine)
}

/** What the prompt hook adds, or ''. A session that opened with a clear had no brief, so its first prompt brings the rules. */
export async function recallAtPrompt(listener: Listener, prompt: string): Promise<string> {
  const { repo, reader, harness } = listener
  const question = questionOf(prompt)
  const followsClear = readSeen(repo, reader)?.cleared !== undefined
  if (!hasSubject(question) && !followsClear) return ''
  const told = readTold(repo, reader)
  const needsRules = followsClear && !told.wasBriefed
  const situation = situationOf(repo, reader, told)
  const select = (index: RecallIndex) =>
    hasSubject(question) ? untold(forPrompt(index, question, situation), told.keys, ITEMS_JUDGED) : []
  const glanced = glance(repo, select)
  if (glanced.found?.length === 0 && !needsRules) return ''

  const clone = await listener.openClone()
  if (needsRules) noteBriefed(repo, reader, [])
  if (!clone.config['recall.on_prompt']) return ''
  const { memory, found = [] } = await lookUp(clone, glanced, select)
  const rules = needsRules ? standingRules(clone, memory, harness.name) : []
  const items = await vet(clone, memory, found, { agent: harness.name, quick: true })
  const heading = `# ${rules.length > 0 ? 'Standing rules, and earlier' : 'Earlier'} work that may bear on this prompt`
  const budget = Math.min(clone.config['recall.prompt_budget'], listener.room)
  return tell(
    listener,
    'prompt',
    heading,
    [...rules, ...items].filter(({ key }) => !told.keys.has(key)),
    budget,
  )
}
