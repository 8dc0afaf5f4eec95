import { messageOf } from '../../errors.ts'
import type { Clone } from '../../memory/clone.ts'
import type { SessionRow } from '../../memory/sessions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { compareText } from '../../text.ts'
import { addWarning } from '../../warnings.ts'
import { type Filter, matches } from '../filter.ts'
import { isPrivate } from '../seen.ts'
import { glanceAt } from './glance.ts'
import { knownSessions } from './known.ts'

export type Listed = Omit<SessionRow, 'branch'> & { branch: string | null; status: 'distilled' | 'pending' }

const DEFAULT_LIMIT = 20

const listed = (row: SessionRow, status: Listed['status']): Listed => ({ ...row, branch: row.branch ?? null, status })

/** The last started first. A session is pending while it exists only as a transcript on this machine. */
export async function listSessions(
  clone: Clone,
  memory: Snapshot,
  filter: Filter,
  limit = DEFAULT_LIMIT,
): Promise<Listed[]> {
  const known = await knownSessions(clone, memory)
  const isWanted = (row: SessionRow) => matches(filter, row, row.endedAt)
  const stored = known.flatMap((session) => (session.stored && isWanted(session.stored) ? session.stored : []))
  const rows = stored.slice(0, limit).map((row) => listed(row, 'distilled'))

  for (const { source } of known.filter((session) => !session.stored)) {
    if (!source || isPrivate(clone.repo, source)) continue
    // A session started before its transcript was last written, so an old one is ruled out unread.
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
