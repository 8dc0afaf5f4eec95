import { rulesInForce } from '../../knowledge/rules/in-force.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import type { Candidate } from '../index/entry.ts'
import { ruleLine } from './lines.ts'
import { type Glance, type Listener, lookUp, tell } from './listener.ts'
import { noteBriefed, type Told } from './told.ts'
import { vet } from './vet.ts'

function standingRules(clone: Clone, memory: Snapshot, agent: string) {
  if (!clone.config['memory.load_on_start']) return []
  return rulesInForce(clone, memory, agent)
    .standing.filter(({ paths }) => paths.length === 0)
    .reverse()
    .map(ruleLine)
}

/** The slower half of the prompt hook, for when there may be something to say. */
export async function tellOfPrompt(
  listener: Listener,
  glanced: Glance<Candidate[]>,
  told: Told,
  needsRules: boolean,
): Promise<string> {
  const { repo, reader, harness } = listener
  const clone = await listener.openClone()
  if (needsRules) noteBriefed(repo, reader)
  if (!clone.config['recall.on_prompt']) return ''
  const { memory, found = [] } = await lookUp(clone, glanced)
  const rules = needsRules ? standingRules(clone, memory, harness.name) : []
  const items = await vet(clone, memory, found, { agent: harness.name, quick: true })
  const heading = `# ${rules.length > 0 ? 'Standing rules, and earlier' : 'Earlier'} work that may bear on this prompt`
  const budget = Math.min(clone.config['recall.prompt_budget'], listener.room)
  const lines = [...rules, ...items].filter(({ key }) => !told.keys.has(key))
  return tell(listener, 'prompt', heading, lines, budget)
}
