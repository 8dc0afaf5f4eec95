import { readMemory } from '../memory/intake.ts'
import { composeBrief } from '../recall/brief/brief.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { isInteractive } from './shell/terminal.ts'

export const brief: Action = async (args) => {
  const clone = await openClone(undefined, { 'brief.budget': args.count('budget')?.toString() })
  const text = await composeBrief(clone, await readMemory(clone), {
    occasion: 'start',
    session: currentSession(clone.repo),
  })
  return {
    json: { brief: text },
    text: text || (isInteractive() ? 'There is no memory to tell of yet.' : ''),
    page: true,
  }
}
