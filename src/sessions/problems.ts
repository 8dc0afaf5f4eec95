import { appendFileSync, mkdirSync, rmSync } from 'node:fs'
import * as z from 'zod/mini'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { explain } from '../util/errors.ts'
import { readJson, readJsonLines, readText, writeAtomically } from '../util/files.ts'
import { clip, oneLine, plural } from '../util/text.ts'
import { listeningForWarnings, takeWarnings } from '../util/warnings.ts'

/**
 * What hooks and the worker swallowed, kept for `status`, `doctor` and the next session start.
 * Each problem belongs to an activity, such as a push, and leaves the log once that activity has run without it.
 */

// Made on demand, since every hook loads this file.
const problemSchema = () =>
  z.object({ time: z.string(), source: z.string(), message: z.string(), activity: z.optional(z.string()) })
export type Problem = z.infer<ReturnType<typeof problemSchema>>

const KEPT = 200
const logPath = (repo: Repo) => localPath(repo, 'problems.jsonl')
const mentionedPath = (repo: Repo) => localPath(repo, 'problems.mentioned')
const asLogged = (message: string) => clip(oneLine(message), 1000)
const asLine = (problem: Problem) => `${JSON.stringify(problem)}\n`
const activityOf = ({ activity, source }: Problem) => activity ?? source

/** The activity that last raised each message in this process. */
const raisedBy = new Map<string, string>()
/** An error belongs to the innermost activity that it passes through. */
let attributed: unknown

/** Oldest first. */
export function readProblems(repo: Repo): Problem[] {
  const lines = readJsonLines(logPath(repo)).filter(Boolean)
  if (lines.length === 0) return []
  const schema = problemSchema()
  return lines.flatMap((line) => schema.safeParse(line).data ?? [])
}

/** It never throws: with a full or read-only disk, stderr is all that is left. */
export function logProblem(repo: Repo, source: string, text: string, activity?: string): void {
  const message = asLogged(text)
  const problem = { time: new Date().toISOString(), source, message, activity: activity ?? raisedBy.get(message) }
  try {
    mkdirSync(localPath(repo), { recursive: true })
    // A full disk may have left the last line torn.
    const isTorn = /[^\n]/.test(readText(logPath(repo))?.at(-1) ?? '')
    appendFileSync(logPath(repo), (isTorn ? '\n' : '') + asLine(problem))
    const problems = readProblems(repo)
    if (problems.length > 2 * KEPT) writeAtomically(logPath(repo), problems.slice(-KEPT).map(asLine).join(''))
  } catch {
    process.stderr.write(`baton: ${message}\n`)
  }
}

/** Logs the problem unless the log already has it. */
export function logOnce(repo: Repo, source: string, text: string, activity?: string): void {
  if (!readProblems(repo).some(({ message }) => message === asLogged(text))) logProblem(repo, source, text, activity)
}

/** A bad record warns on every read, so each warning is logged once. */
export function logWarnings(repo: Repo, source: string): void {
  for (const warning of takeWarnings().slice(0, 10)) logOnce(repo, source, warning)
}

export function clearProblems(repo: Repo): void {
  for (const path of [logPath(repo), mentionedPath(repo)]) rmSync(path, { force: true })
}

/** How many of the problems, from the oldest, the user has been told of. */
function countMentioned(repo: Repo, problems: readonly Problem[]): number {
  const last = problemSchema().safeParse(readJson(mentionedPath(repo))).data
  return 1 + problems.findLastIndex(({ time, message }) => time === last?.time && message === last.message)
}

/** Changes or drops each logged problem. A command that only reads also comes here, so a failure is no error. */
function reviseLog(repo: Repo, revise: (problem: Problem) => Problem | undefined): void {
  try {
    const problems = readProblems(repo)
    const revised = problems.map(revise)
    if (revised.every((problem, index) => problem === problems[index])) return
    const mentioned = revised.slice(0, countMentioned(repo, problems)).findLast(Boolean)
    if (mentioned) writeAtomically(mentionedPath(repo), asLine(mentioned))
    writeAtomically(logPath(repo), revised.map((problem) => (problem ? asLine(problem) : '')).join(''))
  } catch {} // the log stays as it was
}

/** Drops the problems of activities that have now succeeded. */
export function endProblems(repo: Repo, ...activities: string[]): void {
  reviseLog(repo, (problem) => (activities.includes(activityOf(problem)) ? undefined : problem))
}

/** Runs one activity. If it does not throw, its earlier problems are over, except for the warnings that it raised again. */
export async function asActivity<T>(repo: Repo, activity: string, task: () => Promise<T>): Promise<T> {
  const raised = new Set<string>()
  const raise = (text: string) => {
    raised.add(asLogged(text))
    raisedBy.set(asLogged(text), activity)
  }
  try {
    const result = await listeningForWarnings(raise, task)
    reviseLog(repo, (problem) => {
      const isOwn = activityOf(problem) === activity
      if (raised.has(problem.message)) return isOwn ? problem : { ...problem, activity }
      return isOwn ? undefined : problem
    })
    return result
  } catch (error) {
    if (error !== attributed) raise(explain(error))
    attributed = error
    throw error
  }
}

/** One sentence on the problems that the user has not been told of. They then count as told. */
export function takeProblemNotice(repo: Repo): string | undefined {
  const problems = readProblems(repo)
  const last = problems.at(-1)
  if (!last) return undefined
  const untold = problems.length - countMentioned(repo, problems)
  if (untold === 0) return undefined
  writeAtomically(mentionedPath(repo), asLine(last))
  return `Baton had ${plural(untold, 'problem')} in the background. Run \`baton doctor\`. The last: ${clip(last.message, 200)}`
}
