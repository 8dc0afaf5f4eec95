import { repeatTable } from '../knowledge/repeats/repeats.ts'
import { surveyRules } from '../knowledge/rules/survey.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { warmRecall } from '../recall/brief/warm.ts'

/** After a capture by hand, a session may start before any worker runs, and its hooks wait for none of these. */
export async function warmForHooks(clone: Clone): Promise<void> {
  const memory = await readMemory(clone, { readOnly: true })
  repeatTable(memory)
  surveyRules(clone, memory)
  warmRecall(clone, memory)
}
