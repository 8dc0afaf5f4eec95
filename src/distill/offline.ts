import { fitItems, type Item, SUMMARY_BUDGET, type Summary } from '../summary.ts'
import { clip, oneLine } from '../text.ts'
import type { Conversation } from '../turn.ts'
import { ownTurns } from './content.ts'
import { editedFiles, relativeText } from './paths.ts'

/** Distils a redacted conversation with no model. The same input always gives the same summary. */
export function distil(conversation: Conversation, roots: readonly string[]): Summary {
  const turns = ownTurns(conversation.turns)
  const items: Item[] = []
  const add = (section: Item['section'], text: string, turn: number, speaker: Item['speaker']) =>
    items.push({ section, text: clip(oneLine(relativeText(text, roots)), 400), turn, speaker, rank: items.length + 1 })
  for (const { number, entries } of turns) {
    for (const entry of entries) {
      if (entry.kind === 'prompt') add(items.length === 0 ? 'Goal' : 'Instructions', entry.text, number, 'user')
    }
    const reply = entries.findLast((entry) => entry.kind === 'reply')
    if (reply) add(/decid|because/i.test(reply.text) ? 'Decisions' : 'Progress', reply.text, number, 'agent')
  }
  const files = editedFiles(turns, roots)
  if (files.length > 0) add('Context', `Edited: ${files.join(', ')}`, turns.at(-1)?.number ?? 1, 'agent')
  return {
    title: clip(conversation.title ?? items[0]?.text ?? 'Untitled session', 72),
    items: fitItems(items, SUMMARY_BUDGET),
  }
}
