import { pathInRepo } from '../git/repo.ts'
import { describeExplanation, describeLog, logAsMarkdown } from '../review/describe.ts'
import { DEFAULT_LOG_LIMIT, readDecisionLog } from '../review/log.ts'
import { explainTarget } from '../review/why.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { paint } from './shell/terminal.ts'

const highlight = (id: string) => paint('yellow', id)

export const log: Action = async (args) => {
  const request = { ...filterOf(args), grep: args.text('grep'), range: args.text('range'), limit: args.count('limit') }
  const clone = await openClone()
  const path = args.operands[0] && pathInRepo(clone.repo, process.cwd(), args.operands[0])
  const decisions = await readDecisionLog(clone, { ...request, path })
  if (args.flag('markdown')) return { json: decisions, text: logAsMarkdown(decisions) }
  const isCut = !request.limit && !request.range && decisions.length === DEFAULT_LOG_LIMIT
  const rest = isCut ? `\n\nThese are the newest ${DEFAULT_LOG_LIMIT}. For more, add --limit.` : ''
  return { json: decisions, text: describeLog(decisions, highlight) + rest, page: true }
}

export const why: Action = async ({ operands: [typed = ''] }) => {
  const clone = await openClone()
  const explanation = await explainTarget(clone, process.cwd(), typed)
  return { json: explanation, text: describeExplanation(explanation, highlight), page: true }
}
