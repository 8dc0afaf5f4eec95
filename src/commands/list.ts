import { readMemory } from '../memory/intake.ts'
import { notFetched } from '../memory/sync/state.ts'
import { upTo } from '../recall/cut-short.ts'
import { DEFAULT_LIST_LIMIT, listSessions } from '../recall/list.ts'
import { plural } from '../util/text.ts'
import { shortTime } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { columns, paint } from './shell/terminal.ts'

export const list: Action = async (args) => {
  const filter = filterOf(args)
  const limit = args.count('limit') ?? DEFAULT_LIST_LIMIT
  const clone = await openClone()
  const memory = await readMemory(clone)
  const { rows: sessions, isCut } = await upTo(limit, (most) => listSessions(clone, memory, filter, most))
  const rows = sessions.map(({ name, startedAt, author, agent, status, title }) => [
    paint('cyan', name),
    shortTime(startedAt),
    author,
    agent,
    paint(status === 'pending' ? 'yellow' : 'dim', status),
    title,
  ])
  const unfetched = notFetched(clone)
  if (unfetched && (rows.length > 0 || args.flag('json'))) addWarning(unfetched)
  const cutShort = isCut
    ? `There are more than ${plural(limit, 'session')}: raise --limit to see older ones.`
    : undefined
  return { cutShort, json: sessions, text: columns(rows) || unfetched || 'No sessions found.', page: true }
}
