import type { Commit } from '../../git/commits.ts'
import { readDiffs } from '../../git/line-diff.ts'
import type { Repo } from '../../git/repo.ts'
import { HOUR_MS, MINUTE_MS } from '../../util/time.ts'
import { ENOUGH_LINES } from './claims.ts'
import { hashed, tellingLines } from './hashed.ts'
import type { Worked } from './read-work.ts'

/**
 * An old transcript may stop before its session did, as when it was copied. A commit soon after its end, which no
 * transcript explains, then likely belongs to that session. This is a guess, and its link says so.
 */

/** Lines that are committed sooner were written while the transcript was still being kept, and so by someone else. */
const MIN_GAP_MS = MINUTE_MS
const MAX_GAP_MS = 4 * HOUR_MS

/** What is known of the commits so far. */
export interface Known {
  sessionsOf(commit: string): readonly string[]
  /** Whether a commit of this author is linked to the session. */
  isAuthorOf(session: string, email: string): boolean
}

const gapAfter = ({ conversation }: Worked, commit: Commit) =>
  commit.authoredAt - Date.parse(conversation.endedAt ?? '')

export const endedJustBefore = (session: Worked, commit: Commit): boolean =>
  gapAfter(session, commit) >= MIN_GAP_MS && gapAfter(session, commit) < MAX_GAP_MS

/** Those of the commits that are larger than a quick fix by hand. */
export function sizeableAmong(repo: Repo, commits: readonly Commit[]): Set<string> {
  const diffs = readDiffs(
    repo,
    commits.map(({ id }) => id),
  )
  return new Set(
    [...diffs].flatMap(([id, diff]) => {
      const files = hashed(diff)
      return tellingLines(files, 'added').size + tellingLines(files, 'removed').size >= ENOUGH_LINES ? id : []
    }),
  )
}

/** The session of the commit's author that ended last, if the commit is in its files or on top of one of its commits. */
export function followedUp(commit: Commit, sessions: readonly Worked[], known: Known): Worked | undefined {
  const continues = ({ name, work }: Worked) =>
    commit.files.some((file) => work.edits.has(file)) || known.sessionsOf(commit.parents[0] ?? '').includes(name)
  return sessions
    .filter((session) => endedJustBefore(session, commit))
    .filter((session) => known.isAuthorOf(session.name, commit.authorEmail) && continues(session))
    .sort((a, b) => gapAfter(a, commit) - gapAfter(b, commit))[0]
}
