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

interface Said {
  sha?: string
  message: string
  turn: Turn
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

/** A subject this long is enough where the address differs, as in an old commit or on another machine. */
const TELLING_SUBJECT_LENGTH = 20

/** For a commit whose id the transcript lacks, or that a rebase has replaced: the only one with that subject during that turn. */
function findBySubject(clone: Writer, among: readonly Commit[], { message, turn }: Said, turns: readonly Turn[]) {
  const [start, end] = [Date.parse(turn.startedAt ?? '') - SLACK_MS, endOf(turn, turns)]
  const subject = oneLine(message.split(/\n\s*\n/)[0] ?? '')
  const found = among.filter(
    (commit) =>
      [commit.authoredAt, commit.committedAt].some((time) => time >= start && time <= end) &&
      (commit.committerEmail === clone.person.email || subject.length >= TELLING_SUBJECT_LENGTH) &&
      clone.redact(oneLine(commit.subject)) === subject,
  )
  return found.length === 1 ? found[0] : undefined
}

const commitsSaidIn = (turns: readonly Turn[]): Said[] =>
  turns.flatMap((turn) =>
    turn.entries.flatMap((entry, at) => (entry.kind === 'commit' ? { ...entry, turn, entries: at + 1 } : [])),
  )

function commitsSince(clone: Writer, first: Turn | undefined): Commit[] {
  const since = Date.parse(first?.startedAt ?? '')
  const everywhere = ['--branches', '--ignore-missing', 'HEAD', `--max-count=${MAX_SEARCHED}`]
  return since ? walkCommits(clone.repo, [...everywhere, sinceOption(since - SLACK_MS)]) : []
}

/** Each conversation's commits that this repository has, in order. `history` is where to look for those with no id. */
export function transcriptCommitsOfEach(
  clone: Writer,
  conversations: readonly (readonly Turn[])[],
  history?: readonly Commit[],
): TranscriptCommit[][] {
  const said = conversations.map(commitsSaidIn)
  const shas = said.flat().flatMap(({ sha }) => (sha && /^[0-9a-f]{7,64}$/.test(sha) ? sha : []))
  const ids = new Map(resolveIds(clone.repo, shas).map((id, at) => [shas[at], id]))
  const commits = readCommits(
    clone.repo,
    [...ids.values()].filter((id) => id !== undefined),
  )
  const byId = ({ sha }: Said) => commits.get(ids.get(sha) ?? '')
  return said.map((own, at) => {
    const among = history ?? commitsSince(clone, own.find((one) => !byId(one))?.turn)
    const sightings = own.flatMap((one) => {
      const commit = byId(one) ?? findBySubject(clone, among, one, conversations[at] ?? [])
      return commit ? { commit, turn: one.turn.number, entries: one.entries } : []
    })
    return uniqueBy(sightings, ({ commit }) => commit.id)
  })
}

export const transcriptCommitsIn = (clone: Writer, turns: readonly Turn[]): TranscriptCommit[] =>
  transcriptCommitsOfEach(clone, [turns]).flat()
