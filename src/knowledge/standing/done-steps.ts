import { readCommits } from '../../git/commits.ts'
import { messagesBetween } from '../../git/merges.ts'
import type { Head } from '../../git/work-tree.ts'
import type { Clone } from '../../memory/clone.ts'
import { sessionPath } from '../../memory/paths.ts'
import { readSessions, type SessionRow, sessionTable } from '../../memory/sessions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { DAY_MS } from '../../util/time.ts'
import { itemsOfSession, type StoredItem } from '../items.ts'
import { codeBranches } from './branches.ts'
import { choreOf, reportsOf } from './match-step.ts'
import type { Verdict } from './subject.ts'

export interface Step extends Pick<StoredItem, 'text' | 'time' | 'session' | 'branch' | 'email' | 'files'> {
  verdict: Verdict
}

/** Later than this, work with the same words is more likely to be other work. */
const WINDOW_MS = 30 * DAY_MS
const SESSIONS_READ = 8
const COMMITS_COMPARED = 20

/** The first sessions that followed the step's on its branch, or by its author. */
const successorsOf = (step: Step, rows: readonly SessionRow[]) =>
  rows
    .filter(({ name, endedAt }) => name !== step.session && endedAt > step.time)
    .filter(({ startedAt }) => Date.parse(startedAt) < Date.parse(step.time) + WINDOW_MS)
    .filter(({ branch, email }) => branch === step.branch || email === step.email)
    .slice(-SESSIONS_READ)

const isMostlyOf = (files: readonly string[], step: Step) =>
  files.length > 0 && files.filter((file) => step.files.includes(file)).length >= files.length / 2

/** For each step, the commit, the session or the merged branch that did it, or '' if none has. */
export function findDoers(
  clone: Clone,
  memory: Snapshot,
  head: Head,
  steps: readonly Step[],
  mayLag: boolean,
): string[] {
  const { repo } = clone
  const { tips, main = '' } = codeBranches(clone)
  const times = steps.map(({ time }) => Date.parse(time))
  const [first, last] = [Math.min(...times), Math.max(...times)]
  const own = [main, ...steps.flatMap(({ branch }) => branch ?? [])].flatMap((branch) => tips.get(branch) ?? [])
  const commits = messagesBetween(repo, [...new Set([head.commit ?? [], own].flat())], first, last + WINDOW_MS)

  const rows: SessionRow[] = []
  for (const row of sessionTable(memory, { mayLag })) {
    if (Date.parse(row.startedAt) < first - DAY_MS) break
    rows.push(row)
  }
  const successors = steps.map((step) => successorsOf(step, rows))
  const paths = new Set(successors.flat().map(({ name, startedAt }) => sessionPath(name, startedAt)))
  const reports = readSessions(memory, ...paths)
    .flatMap((session) =>
      itemsOfSession({ ...session, items: session.items.filter(({ section }) => section === 'Progress') }),
    )
    // Work on another unmerged branch has not done it for this one.
    .filter(
      ({ branch = main }) => branch === main || branch === head.branch || steps.some((step) => step.branch === branch),
    )

  return steps.map((step, at) => {
    const since = times[at] ?? 0
    // Git keeps whole seconds.
    const later = commits.filter(({ time }) => time > since - 1000 && time < since + WINDOW_MS)
    const chore = choreOf(step.text)
    const { state } = step.verdict
    if (chore && state === 'merged' && step.branch && step.branch !== main) return step.branch
    if (chore === 'commit' && state !== 'elsewhere') {
      const next = readCommits(
        repo,
        later.slice(0, COMMITS_COMPARED).map(({ commit }) => commit),
      )
      return [...next.values()].find(({ files }) => isMostlyOf(files, step))?.id ?? ''
    }
    if (chore) return ''
    const saysDone = reportsOf(step.text)
    const isSuccessor = (name?: string) => successors[at]?.some((row) => row.name === name)
    return (
      later.find(({ lines }) => lines.some(saysDone))?.commit ??
      reports.find(({ session, text }) => isSuccessor(session) && saysDone(text))?.session ??
      ''
    )
  })
}
