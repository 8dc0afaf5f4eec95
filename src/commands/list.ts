import { takeIn } from '../memory/intake.ts'
import { notFetched } from '../memory/sync/state.ts'
import { listSessions } from '../recall/list.ts'
import { shortTime } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { columns, paint } from './shell/terminal.ts'

export const list: Action = async (args) => {
  const filter = filterOf(args)
  const limit = args.count('limit')
  const clone = await openClone()
  const sessions = await listSessions(clone, await takeIn(clone), filter, limit)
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
  return { json: sessions, text: columns(rows) || unfetched || 'No sessions found.', page: true }
}
