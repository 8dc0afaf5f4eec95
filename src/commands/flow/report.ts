import { listBranchIntents, listIntents } from '../../workflow/operations/list.ts'
import { reportOutcomes, reportReplay, reportSummary } from '../../workflow/operations/report.ts'
import { workflowStatus } from '../../workflow/operations/status.ts'
import type { Action, Arguments } from '../shell/command.ts'
import { declined } from '../shell/confirm.ts'
import { contextOf } from './context.ts'

const subjectOf = (args: Arguments) => contextOf(args, args.operands[0])

export const status: Action = async (args) => workflowStatus(await subjectOf(args))

export const list: Action = async (args) => {
  const context = await contextOf(args)
  const branch = args.text('branch')
  return { ...(await (branch === undefined ? listIntents(context) : listBranchIntents(context, branch))), page: true }
}

export const summary: Action = async (args) => reportSummary(await subjectOf(args))

export const replay: Action = async (args) => ({ ...(await reportReplay(await subjectOf(args))), page: true })

export const outcomes: Action = async (args) =>
  reportOutcomes(await subjectOf(args), (preview) => declined(args, 'Replace it?', preview))
