import type { Turn } from '../conversation/turn.ts'
import { editedFiles } from '../distill/paths.ts'
import type { Commit } from '../git/commits.ts'
import { MAX_FILES, type NewLink } from './ledger.ts'
import { type Mark, type Step, stepsOf } from './steps.ts'
import type { TranscriptCommit } from './transcript-commits.ts'

/** The evidence that a session made a commit. */
export interface Evidence {
  commit: Commit
  /** The strongest first. docs/guides/commits.md explains each. */
  via: 'session' | 'manual' | 'transcript' | 'content' | 'files' | 'shell' | 'follow-up'
  /** When it was made, in milliseconds, as exactly as is known. */
  at: number
  branch?: string
}

/** A conversation, split into steps at each commit that it is known to have made. */
export interface Outline {
  steps: Step[]
  /** By commit. */
  marks: Map<string, Mark>
}

interface Commits {
  sighted: readonly TranscriptCommit[]
  linked: readonly NewLink[]
  claimed: readonly Evidence[]
}

const hasStartedBy = (turn: Turn, time: number) => !(Date.parse(turn.startedAt ?? '') > time)

/** How many of the turn's entries come before its first edit after this time. */
function entriesBy({ entries }: Turn, time: number): number {
  const next = entries.findIndex((entry) => entry.kind === 'edit' && Date.parse(entry.at ?? '') > time)
  return next < 0 ? entries.length : next
}

export function outlineOf(turns: readonly Turn[], roots: readonly string[], commits: Commits): Outline {
  const marks = new Map<string, Mark>()
  function mark(commit: string, turn: number, entries: number, covers: Mark['covers']): void {
    if (!marks.has(commit)) marks.set(commit, { commit, turn, entries, covers })
  }
  const among = (files: readonly string[]) => {
    const set = new Set(files)
    return (file: string) => set.has(file)
  }

  for (const { commit, turn, entries } of commits.sighted) mark(commit.id, turn, entries, among(commit.files))
  for (const { commit, data } of commits.linked) {
    const covers = data.files.length < MAX_FILES ? among(data.files) : () => true
    if (data.turns && data.entries !== undefined && !data.from) mark(commit, data.turns[1], data.entries, covers)
  }
  for (const { commit, at } of commits.claimed) {
    const turn = turns.findLast((each) => hasStartedBy(each, at)) ?? turns.at(-1)
    if (turn) mark(commit.id, turn.number, entriesBy(turn, at), among(commit.files))
  }
  return { marks, steps: stepsOf(turns, [...marks.values()], (part) => editedFiles([part], roots)) }
}
