import { readMemory } from '../memory/intake.ts'
import { askMemory } from '../recall/ask.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const recall: Action = async (args) => {
  const clone = await openClone(undefined, { 'recall.prompt_budget': args.count('budget')?.toString() })
  const { items, text } = await askMemory(clone, await readMemory(clone), {
    text: args.operands.join(' '),
    explain: args.flag('explain'),
    session: currentSession(clone.repo),
  })
  return { json: items, text, page: true }
}
