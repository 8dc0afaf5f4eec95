import type { Clone } from '../memory/clone.ts'
import { type SessionRow, sessionTable } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { named } from '../sessions/current.ts'
import { type Filter, matches } from '../sessions/filter.ts'
import { glanceAt } from '../sessions/glance.ts'
import { unforgotten } from '../sessions/known.ts'
import { isPrivate } from '../sessions/private.ts'
import { findSources } from '../sessions/sources.ts'
import { firstOf } from '../util/collections.ts'
import { messageOf } from '../util/errors.ts'
import { compareText } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'

export type Listed = Omit<SessionRow, 'branch'> & { branch: string | null; status: 'distilled' | 'pending' }

const DEFAULT_LIMIT = 20

const listed = (row: SessionRow, status: Listed['status']): Listed => ({ ...row, branch: row.branch ?? null, status })

/** The last started first. A session is pending while it exists only as a transcript on this machine. */
export async function listSessions(
  clone: Clone,
  memory: Snapshot,
  filter: Filter,
  limit = DEFAULT_LIMIT,
  stored = sessionTable(memory),
): Promise<Listed[]> {
  const isWanted = (row: SessionRow) => matches(filter, row, row.endedAt)
  const rows = firstOf(stored, limit, isWanted).map((row) => listed(row, 'distilled'))

  const local = await findSources(clone.repo)
  for (const source of unforgotten(
    memory,
    local.filter((each) => stored.find(named(each).name).length === 0),
  )) {
    if (isPrivate(clone.repo, source)) continue
    // A session starts before its transcript's last write, so an old transcript can be skipped without reading it.
    const writtenAt = new Date(source.modifiedAt).toISOString()
    const mine = { author: clone.person.name, email: clone.person.email, agent: source.agent }
    if (!matches(filter, mine, writtenAt) || writtenAt < (rows[limit - 1]?.startedAt ?? '')) continue
    try {
      const { row, hasContent } = await glanceAt(clone, source)
      if (hasContent && isWanted(row)) rows.push(listed(row, 'pending'))
      rows.sort((a, b) => compareText(b.startedAt, a.startedAt))
    } catch (error) {
      addWarning(`Skipped ${source.path}: ${messageOf(error)}`)
    }
  }
  return rows.slice(0, limit)
}
