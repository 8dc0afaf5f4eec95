import { type Commit, readCommits, resolveIds, sinceOption, walkCommits } from '../../git/commits.ts'
import type { Clone } from '../../memory/clone.ts'
import { oneLine } from '../../text.ts'
import type { Turn } from '../../turn.ts'

/** A commit that a conversation shows being made, after this many entries of this turn. */
export interface Sighting {
  commit: Commit
  turn: number
  entries: number
}

/** Git keeps whole seconds, and a command's end is written down a moment after it. */
const SLACK_MS = 2000
const MOST_SEARCHED = 500

/** For commits that git reported no id for: this person's one commit of that turn with that subject. */
function finderBySubject(clone: Clone, turns: readonly Turn[]) {
  const since = Date.parse(turns[0]?.startedAt ?? '')
  const everywhere = ['--branches', '--ignore-missing', 'HEAD', `--max-count=${MOST_SEARCHED}`]
  const recent = since ? walkCommits(clone.repo, [...everywhere, sinceOption(since - SLACK_MS)]) : []
  return (message: string, { startedAt = '', endedAt = '' }: Turn): Commit | undefined => {
    const subject = oneLine(message.split(/\n\s*\n/)[0] ?? '')
    const found = recent.filter(
      (commit) =>
        commit.committerEmail === clone.person.email &&
        commit.committedAt >= Date.parse(startedAt) - SLACK_MS &&
        commit.committedAt <= Date.parse(endedAt) + SLACK_MS &&
        clone.redact(oneLine(commit.subject)) === subject,
    )
    return found.length === 1 ? found[0] : undefined
  }
}

/** The conversation's commits that this repository has, in order. */
export function commitsIn(clone: Clone, turns: readonly Turn[]): Sighting[] {
  const said = turns.flatMap((turn) =>
    turn.entries.flatMap((entry, at) => (entry.kind === 'commit' ? { ...entry, turn, entries: at + 1 } : [])),
  )
  const shas = said.flatMap(({ sha }) => (sha && /^[0-9a-f]{7,64}$/.test(sha) ? sha : []))
  const ids = new Map(resolveIds(clone.repo, shas).map((id, at) => [shas[at], id]))
  const commits = readCommits(
    clone.repo,
    [...ids.values()].filter((id) => id !== undefined),
  )
  const bySubject = finderBySubject(
    clone,
    said.flatMap(({ sha, turn }) => (sha ? [] : turn)),
  )
  const seen = new Set<string>()
  return said.flatMap(({ sha, message, turn, entries }) => {
    const commit = sha ? commits.get(ids.get(sha) ?? '') : bySubject(message, turn)
    return commit && !seen.has(commit.id) && seen.add(commit.id) ? { commit, turn: turn.number, entries } : []
  })
}
