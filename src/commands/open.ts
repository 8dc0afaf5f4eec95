import { describeOpenWork, describeToContinue } from '../handover/describe-open.ts'
import { DEFAULT_OPEN_LIMIT, openBranch, openWork } from '../handover/open.ts'
import { readMemory } from '../memory/intake.ts'
import { warnIfNotFetched } from '../memory/sync/state.ts'
import { upTo } from '../recall/cut-short.ts'
import { UsageError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { paint } from './shell/terminal.ts'

export const open: Action = async (args) => {
  const [branch] = args.operands
  const filter = filterOf(args)
  const limit = args.count('limit')
  if (branch !== undefined && [...Object.values(filter), limit].some((value) => value !== undefined))
    throw new UsageError('The filters are for the list of branches, not for one branch.')
  const clone = await openClone()
  const memory = await readMemory(clone)
  warnIfNotFetched(clone)
  if (branch !== undefined) {
    const found = await openBranch(clone, memory, branch)
    return { json: found, text: describeToContinue(found), page: true }
  }
  const { rows, isCut } = await upTo(limit ?? DEFAULT_OPEN_LIMIT, (most) =>
    openWork(clone, memory, { ...filter, limit: most }),
  )
  return {
    json: rows,
    text: describeOpenWork(rows, (name) => paint('cyan', name)),
    cutShort: isCut ? 'There are more branches: raise --limit to see older ones.' : undefined,
    page: true,
  }
}
