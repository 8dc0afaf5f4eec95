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
import { isFuture, recency, TEAM_SLACK_MS } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'

export type Listed = Omit<SessionRow, 'branch'> & { branch: string | null; status: 'distilled' | 'pending' }

export const DEFAULT_LIST_LIMIT = 20

const listed = (row: SessionRow, status: Listed['status']): Listed => ({ ...row, branch: row.branch ?? null, status })

/** The last started first. A session is pending while it exists only as a transcript on this machine. */
export async function listSessions(
  clone: Clone,
  memory: Snapshot,
  filter: Filter,
  limit = DEFAULT_LIST_LIMIT,
  stored = sessionTable(memory),
): Promise<Listed[]> {
  const isWanted = (row: SessionRow) => matches(filter, row, row.endedAt)
  const isMisdated = (row: SessionRow) => isFuture(row.startedAt, TEAM_SLACK_MS)
  const dated = firstOf(stored, limit, (row) => isWanted(row) && !isMisdated(row))
  const misdated = dated.length < limit ? firstOf(stored, limit, (row) => isWanted(row) && isMisdated(row)) : []
  const rows = [...dated, ...misdated].map((row) => listed(row, 'distilled'))
  const startOf = (row: Listed | undefined) => (row ? recency(row.startedAt, TEAM_SLACK_MS) : -Infinity)

  const local = await findSources(clone.repo)
  for (const source of unforgotten(
    memory,
    local.filter((each) => stored.find(named(each).name).length === 0),
  )) {
    if (isPrivate(clone.repo, source)) continue
    // A session starts before its transcript's last write, so an old transcript can be skipped without reading it.
    const writtenAt = new Date(source.modifiedAt).toISOString()
    const mine = { author: clone.person.name, email: clone.person.email, agent: source.agent }
    if (!matches(filter, mine, writtenAt) || source.modifiedAt < startOf(rows[limit - 1])) continue
    try {
      const { row, hasContent } = await glanceAt(clone, source)
      if (hasContent && isWanted(row)) rows.push(listed(row, 'pending'))
      rows.sort((a, b) => startOf(b) - startOf(a))
    } catch (error) {
      addWarning(`Skipped ${source.path}: ${messageOf(error)}`)
    }
  }
  return rows.slice(0, limit)
}
