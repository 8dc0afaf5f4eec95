import * as amend from '../knowledge/amend.ts'
import type { Clone } from '../memory/clone.ts'
import { reportOutcome } from '../recall/item.ts'
import { currentSession } from '../sessions/current.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action, Report } from './shell/command.ts'

async function report(
  clone: Clone,
  verb: Parameters<typeof reportOutcome>[1],
  outcome: amend.Outcome,
): Promise<Report> {
  const { json, summary, item, advice } = await reportOutcome(clone, verb, outcome)
  return { json, text: [summary, `  ${item}`, advice ?? []].flat().join('\n') }
}

export const correct: Action = async (args) => {
  const [id = '', ...words] = args.operands
  const clone = await openClone()
  const typed = { text: words.join(' '), why: args.text('why') }
  return report(clone, 'corrected', await amend.correct(clone, id, typed, currentSession(clone.repo)))
}

export const retire: Action = async (args) => {
  const clone = await openClone()
  const [id = ''] = args.operands
  return report(clone, 'retired', await amend.retire(clone, id, args.text('why'), currentSession(clone.repo)))
}

export const confirm: Action = async ({ operands: [id = ''] }) => {
  const clone = await openClone()
  return report(clone, 'confirmed', await amend.confirm(clone, id, currentSession(clone.repo)))
}
