import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { notFetched } from '../memory/sync/state.ts'
import { upTo } from '../recall/cut-short.ts'
import { DEFAULT_LIST_LIMIT, type Listed, listSessions } from '../recall/list.ts'
import { fromHome } from '../setup/global/folders.ts'
import { plainText, plural } from '../util/text.ts'
import { recency, shortTime, TEAM_SLACK_MS } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'
import { openClone } from '../worker/open-clone.ts'
import { fromEveryClone } from './every-clone.ts'
import type { Action } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { columns, paint } from './shell/terminal.ts'

const byStart = (a: Listed, b: Listed) => recency(b.startedAt, TEAM_SLACK_MS) - recency(a.startedAt, TEAM_SLACK_MS)

export const list: Action = async (args) => {
  const filter = filterOf(args)
  const limit = args.count('limit') ?? DEFAULT_LIST_LIMIT
  const clone = args.flag('global') ? undefined : await openClone()
  const { rows: sessions, isCut } = await upTo<Listed & { repository?: string }>(limit, async (most) => {
    const read = async (from: Clone) => listSessions(from, await readMemory(from), filter, most)
    return clone ? read(clone) : (await fromEveryClone(read)).sort(byStart)
  })
  const rows = sessions.map(({ name, startedAt, author, agent, status, title, repository }) => [
    ...(repository ? [plainText(fromHome(repository))] : []),
    paint('cyan', name),
    shortTime(startedAt),
    author,
    agent,
    paint(status === 'pending' ? 'yellow' : 'dim', status),
    title,
  ])
  const unfetched = clone && notFetched(clone)
  if (unfetched && (rows.length > 0 || args.flag('json'))) addWarning(unfetched)
  const cutShort = isCut
    ? `There are more than ${plural(limit, 'session')}: raise --limit to see older ones.`
    : undefined
  return { cutShort, json: sessions, text: columns(rows) || unfetched || 'No sessions found.', page: true }
}
