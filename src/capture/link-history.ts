import { type Commit, listCommits, readCommits, sinceOption } from '../git/commits.ts'
import { codeTips } from '../links/arrivals.ts'
import { EDIT_LASTS_MS, periodOf } from '../links/content/match.ts'
import { type PastClaim, PastSearch } from '../links/content/past.ts'
import { readWork, type Worked } from '../links/content/read-work.ts'
import { Ledger } from '../links/ledger.ts'
import { linkSession } from '../links/session-links.ts'
import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import { readMemory } from '../memory/intake.ts'
import { readLinks } from '../memory/links.ts'
import { dayLog, decisionLog, FORGOTTEN, sessionFolder } from '../memory/paths.ts'
import { readSession, type SessionRow, storedSessions } from '../memory/sessions.ts'
import { commitChange } from '../memory/write.ts'
import { named } from '../sessions/current.ts'
import type { Source } from '../sessions/sources.ts'
import { readSince } from '../sessions/watching.ts'
import { written } from './store-links.ts'

/** Links sessions that were just captured to the commits that they made. Doing it again adds nothing. */

/** Only the sessions around one stretch are in memory at a time. */
const COMMITS_PER_STRETCH = 1000

type Stored = ReadonlyMap<string, SessionRow>

async function writeClaims(draft: Draft, claims: readonly PastClaim[], stored: Stored) {
  const rows = claims.flatMap(({ session }) => stored.get(session.name) ?? [])
  const times = [
    ...rows.flatMap(({ startedAt, endedAt }) => [startedAt, endedAt]),
    ...claims.flatMap(({ evidence }) => evidence.map(({ at }) => new Date(at).toISOString())),
  ]
  draft.base.preload([FORGOTTEN, ...new Set(times.flatMap((at) => [sessionFolder(at), dayLog(at), decisionLog(at)]))])
  const ledger = new Ledger(draft)
  for (const { session, evidence, shares, sighted } of claims) {
    const row = stored.get(session.name)
    if (!row) continue
    const { turns, model } = session.conversation
    await linkSession(ledger, { ...session, summary: readSession(draft, row), turns, model, shares, sighted }, evidence)
  }
  return written(ledger, 'after a capture')
}

/** Whether the session can have had a part in one of the commits. That of a private session is known by its file alone. */
function overlaps(source: Source, stored: Stored, commits: readonly Commit[]): boolean {
  const row = stored.get(named(source).name)
  const [start, end] = row ? [Date.parse(row.startedAt), Date.parse(row.endedAt)] : [0, source.modifiedAt]
  return commits.map(periodOf).some(([from, to]) => start <= to && end >= from)
}

/** `mayGuess` is for all of a machine's sessions: only then is it known that none explains a commit. */
export async function linkHistory(clone: Clone, sources: readonly Source[], { mayGuess = false }): Promise<void> {
  const { repo } = clone
  const memory = await readMemory(clone)
  const stored: Stored = new Map(storedSessions(memory).map((row) => [row.name, row]))
  const [first] = sources.flatMap((source) => stored.get(named(source).name)?.startedAt ?? []).sort()
  if (!first) return
  const order = ['--date-order', '--reverse', '--ignore-missing', sinceOption(Date.parse(first))]
  const ids = listCommits(repo, [...order, 'HEAD', ...codeTips(clone)])
  // Since `init`, the hooks have shown what the sessions did.
  const search = new PastSearch(clone, readLinks(memory), mayGuess ? (readSince(repo) ?? Date.now()) : 0)

  let sessions: Worked[] = []
  for (let at = 0; at < ids.length; at += COMMITS_PER_STRETCH) {
    const commits = [...readCommits(repo, ids.slice(at, at + COMMITS_PER_STRETCH)).values()]
    const around = sources.filter((source) => overlaps(source, stored, commits))
    const kept = sessions.filter(({ source }) => around.includes(source))
    const unread = around.filter((source) => !kept.some((session) => session.source === source))
    sessions = [...kept, ...(await readWork(clone, memory, unread))]
    search.committed.dropBefore((commits[0]?.committedAt ?? 0) - EDIT_LASTS_MS)
    const claims = search.claimsOn(commits, sessions)
    if (claims.length > 0) await commitChange(clone, (draft) => writeClaims(draft, claims, stored))
  }
}
