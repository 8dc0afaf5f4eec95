import type { Turn } from '../conversation/turn.ts'
import { type Commit, readCommits, resolveIds, sinceOption, walkCommits } from '../git/commits.ts'
import type { Writer } from '../memory/draft.ts'
import { uniqueBy } from '../util/collections.ts'
import { oneLine } from '../util/text.ts'
import { MINUTE_MS } from '../util/time.ts'

/** A commit that a conversation shows being made, after this many entries of this turn. */
export interface TranscriptCommit {
  commit: Commit
  turn: number
  entries: number
}

/** Git keeps whole seconds, and a command's end is written down a moment after it. */
const SLACK_MS = 2000
const MAX_SEARCHED = 500

/** Some transcripts give only the minute of each prompt. Such a turn lasts until the next one, or until now. */
function endOf(turn: Turn, turns: readonly Turn[]): number {
  if (turn.endedAt !== turn.startedAt) return Date.parse(turn.endedAt ?? '') + SLACK_MS
  const next = turns.find(({ number }) => number > turn.number)?.startedAt
  return next ? Date.parse(next) + MINUTE_MS : Number.POSITIVE_INFINITY
}

/** For a commit whose id the transcript lacks: finds this person's only commit with that subject during that turn. */
function finderBySubject(clone: Writer, turns: readonly Turn[], first: Turn | undefined) {
  const since = Date.parse(first?.startedAt ?? '')
  const everywhere = ['--branches', '--ignore-missing', 'HEAD', `--max-count=${MAX_SEARCHED}`]
  const recent = since ? walkCommits(clone.repo, [...everywhere, sinceOption(since - SLACK_MS)]) : []
  return (message: string, turn: Turn): Commit | undefined => {
    const [start, end] = [Date.parse(turn.startedAt ?? '') - SLACK_MS, endOf(turn, turns)]
    const subject = oneLine(message.split(/\n\s*\n/)[0] ?? '')
    const found = recent.filter(
      (commit) =>
        commit.committerEmail === clone.person.email &&
        commit.committedAt >= start &&
        commit.committedAt <= end &&
        clone.redact(oneLine(commit.subject)) === subject,
    )
    return found.length === 1 ? found[0] : undefined
  }
}

/** The conversation's commits that this repository has, in order. */
export function transcriptCommitsIn(clone: Writer, turns: readonly Turn[]): TranscriptCommit[] {
  const said = turns.flatMap((turn) =>
    turn.entries.flatMap((entry, at) => (entry.kind === 'commit' ? { ...entry, turn, entries: at + 1 } : [])),
  )
  const shas = said.flatMap(({ sha }) => (sha && /^[0-9a-f]{7,64}$/.test(sha) ? sha : []))
  const ids = new Map(resolveIds(clone.repo, shas).map((id, at) => [shas[at], id]))
  const commits = readCommits(
    clone.repo,
    [...ids.values()].filter((id) => id !== undefined),
  )
  const bySubject = finderBySubject(clone, turns, said.find(({ sha }) => !sha)?.turn)
  const sightings = said.flatMap(({ sha, message, turn, entries }) => {
    const commit = sha ? commits.get(ids.get(sha) ?? '') : bySubject(message, turn)
    return commit ? { commit, turn: turn.number, entries } : []
  })
  return uniqueBy(sightings, ({ commit }) => commit.id)
}
