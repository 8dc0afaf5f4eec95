import { confirm, correct, type Outcome, retire } from '../../knowledge/amend.ts'
import { findItem } from '../../knowledge/find-item.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { quotedRecords } from '../../memory/quote.ts'
import { reportOutcome, showItem } from '../../recall/item.ts'
import { paragraphs } from '../../util/text.ts'
import { optionalText, type Tool, text, tool } from '../tool.ts'

const id = text('The id of a decision, a memory line or an item of a session, or its first 8 characters')

async function report(clone: Clone, verb: Parameters<typeof reportOutcome>[1], outcome: Outcome): Promise<string> {
  const { summary, item, advice } = await reportOutcome(clone, verb, outcome)
  return paragraphs(summary, quotedRecords(item), advice)
}

export const ITEM_TOOLS: Tool[] = [
  tool({
    name: 'show_item',
    description: 'One stored item: what it says now, whether it holds, where it came from and who changed it.',
    input: { id },
    reads: true,
    async run(input, { clone }) {
      const memory = await readMemory(clone)
      return (await showItem(clone, memory, findItem(clone, memory, input.id))).text
    },
  }),
  tool({
    name: 'correct_item',
    description: 'Put right a stored item that is wrongly worded. For a change of mind, use decide with supersedes.',
    input: {
      id,
      text: text('What it should say, in full'),
      why: optionalText("The decision's own reason, if that changes"),
    },
    run: async (input, { clone, session }) =>
      report(clone, 'corrected', await correct(clone, input.id, { ...input, why: input.why || undefined }, session)),
  }),
  tool({
    name: 'retire_item',
    description: 'Mark a stored item as wrong or no longer holding, so that no later session is told it.',
    input: { id, why: optionalText('Why it no longer holds') },
    run: async (input, { clone, session }) =>
      report(clone, 'retired', await retire(clone, input.id, input.why || undefined, session)),
  }),
  tool({
    name: 'confirm_item',
    description: 'Say that a stored item is right and still holds, once you or the user have checked it.',
    input: { id },
    run: async (input, { clone, session }) => report(clone, 'confirmed', await confirm(clone, input.id, session)),
  }),
]
