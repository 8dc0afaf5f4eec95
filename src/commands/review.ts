import { pathInRepo, repoOfTyped } from '../git/repo.ts'
import { upTo } from '../recall/cut-short.ts'
import { describeLog, logAsMarkdown } from '../review/describe.ts'
import { describeExplanation } from '../review/describe-why.ts'
import { DEFAULT_LOG_LIMIT, readDecisionLog } from '../review/log.ts'
import { COMMITS_SHOWN, explainTarget } from '../review/why.ts'
import { plural } from '../util/text.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { itemFilterOf } from './shell/item-filter.ts'
import { paint } from './shell/terminal.ts'

const highlight = (id: string) => paint('yellow', id)

export const log: Action = async (args) => {
  const request = {
    ...filterOf(args),
    ...itemFilterOf(args),
    grep: args.text('grep'),
    range: args.text('range'),
    limit: args.count('limit'),
  }
  const clone = await openClone()
  const path = args.operands[0] && pathInRepo(clone.repo, process.cwd(), args.operands[0])
  const limit = request.limit ?? (request.range ? Number.POSITIVE_INFINITY : DEFAULT_LOG_LIMIT)
  const { rows, isCut } = await upTo(limit, (most) => readDecisionLog(clone, { ...request, path, limit: most }))
  const cutShort = isCut
    ? `There are more than ${plural(limit, request.section ? 'item' : 'decision')}: raise --limit to see older ones.`
    : undefined
  if (args.flag('markdown')) return { json: rows, text: logAsMarkdown(rows, request.section), cutShort }
  return { json: rows, text: describeLog(rows, highlight, request.section), page: true, cutShort }
}

export const why: Action = async ({ operands: [typed = ''] }) => {
  const clone = await openClone(repoOfTyped(process.cwd(), typed))
  const explanation = await explainTarget(clone, process.cwd(), typed)
  const { target, commits, total } = explanation
  const isCut = target.kind === 'file' && commits.length === COMMITS_SHOWN && total > COMMITS_SHOWN
  const cutShort = isCut ? `Older commits are left out. For all the decisions: baton log ${target.path}` : undefined
  return { cutShort, json: explanation, text: describeExplanation(explanation, highlight), page: true }
}
