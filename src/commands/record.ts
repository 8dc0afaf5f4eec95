import { carryOutFromShell, type Recording } from '../knowledge/recording.ts'
import { assertCovers } from '../sessions/coverage.ts'
import { currentSession } from '../sessions/current.ts'
import { UsageError } from '../util/errors.ts'
import { plural } from '../util/text.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action, Arguments, Report } from './shell/command.ts'

async function record(recording: Recording): Promise<Report> {
  const clone = await openClone()
  const session = currentSession(clone.repo)
  assertCovers(clone.repo, session)
  return carryOutFromShell(clone, recording, session)
}

function reasonFor(what: string, args: Arguments): string {
  const why = args.text('why')
  if (!why) throw new UsageError(`${what} needs its reason.`, { hint: 'Add: --why "the reason"' })
  return why
}

export const remember: Action = (args) =>
  record({ kind: args.flag('correction') ? 'correction' : 'fact', text: args.operands.join(' ') })

export const diary: Action = ({ operands }) => record({ kind: 'diary', text: operands.join(' ') })

export const decide: Action = async (args) =>
  record({
    kind: 'decision',
    text: args.operands.join(' '),
    why: reasonFor('A decision', args),
    rejected: args.texts('rejected'),
    supersedes: args.text('supersedes'),
  })

export const deadEnd: Action = async (args) =>
  record({ kind: 'dead-end', text: args.operands.join(' '), why: reasonFor('A dead end', args) })

export const edit: Action = async () => {
  const { editIndex } = await import('../knowledge/edit-index.ts')
  const clone = await openClone()
  const { added, removed } = await editIndex(clone, currentSession(clone.repo))
  return { json: { added, removed }, text: `${plural(added.length, 'line')} added, ${removed.length} removed.` }
}
