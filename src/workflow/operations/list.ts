import { readMemory } from '../../memory/intake.ts'
import { clip, listed, oneLine, paragraphs } from '../../util/text.ts'
import { activeIntentId } from '../active.ts'
import type { WorkflowContext } from '../context.ts'
import { readIntents } from '../read.ts'
import { exceptionsOf, workflowsOfBranch } from '../reports/gates.ts'
import { START_HINT } from '../select.ts'
import { minuteOf, outlineOf, positionInWords, who } from '../state/describe.ts'
import { lastMoveOf } from '../state/intent.ts'

const LISTED_TITLE_LENGTH = 60

/** Every intent in the memory, the one that moved last first. */
export async function listIntents({ clone, session }: WorkflowContext) {
  const intents = readIntents(await readMemory(clone, { readOnly: true }))
  const activeId = activeIntentId(clone.repo, session)
  const json = intents.map((intent) => ({
    ...outlineOf(intent),
    active: intent.id === activeId,
    author: intent.first.event.author,
    startedAt: intent.first.event.time,
    movedAt: lastMoveOf(intent).time,
  }))
  const rows = intents.map((intent) => {
    const { id, description, progress } = intent
    const move = lastMoveOf(intent)
    const moved = `last moved ${minuteOf(move.time)} by ${who(move)}`
    const title = `${id}${id === activeId ? ' (active here)' : ''}: ${clip(description, LISTED_TITLE_LENGTH)}`
    return `${title}\n  ${progress.scope}, ${positionInWords(intent)}, ${moved}`
  })
  const resume = 'Continue one with: baton flow resume INTENT'
  const text = rows.length > 0 ? paragraphs(listed('Workflows:', rows), resume) : 'There are no workflows yet.'
  return { json, text: `${text}\n${START_HINT}` }
}

/** The workflows of one branch, with what a reviewer should know of their gates. */
export async function listBranchIntents({ clone }: WorkflowContext, branch: string) {
  const json = workflowsOfBranch(await readMemory(clone, { readOnly: true }), branch)
  const rows = json.map((workflow) => {
    const { intent, description, scope, position } = workflow
    const title = `${intent}: ${clip(description, LISTED_TITLE_LENGTH)}`
    return [title, `${scope}, ${position}`, ...exceptionsOf(workflow)].join('\n  ')
  })
  const name = oneLine(branch)
  return { json, text: listed(`Workflows on ${name}:`, rows) || `No workflow was worked on the branch ${name}.` }
}
