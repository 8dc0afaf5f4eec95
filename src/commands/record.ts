import * as record from '../knowledge/record.ts'
import { currentSession } from '../sessions/current.ts'
import { UsageError } from '../util/errors.ts'
import { plural } from '../util/text.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const remember: Action = async ({ operands }) => {
  const clone = await openClone()
  const memoryLine = await record.remember(clone, operands.join(' '), currentSession(clone.repo))
  return { json: memoryLine, text: record.describeRecorded('Remembered', memoryLine) }
}

export const diary: Action = async ({ operands }) => {
  const clone = await openClone()
  const entry = await record.writeDiary(clone, operands.join(' '), currentSession(clone.repo))
  return { json: entry, text: record.describeRecorded('Logged', entry) }
}

export const decide: Action = async (args) => {
  const why = args.text('why')
  if (!why) throw new UsageError('A decision needs its reason.', { hint: 'Add: --why "the reason"' })
  const clone = await openClone()
  const decision = await record.decide(
    clone,
    { text: args.operands.join(' '), why, supersedes: args.text('supersedes') },
    currentSession(clone.repo),
  )
  return { json: decision, text: record.describeRecorded('Decided', decision) }
}

export const edit: Action = async () => {
  const { editIndex } = await import('../knowledge/edit-index.ts')
  const clone = await openClone()
  const { added, removed } = await editIndex(clone, currentSession(clone.repo))
  return { json: { added, removed }, text: `${plural(added.length, 'line')} added, ${removed.length} removed.` }
}
