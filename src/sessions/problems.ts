import { appendFileSync, mkdirSync, rmSync } from 'node:fs'
import * as z from 'zod/mini'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { readJsonLines, readText, writeAtomically } from '../util/files.ts'
import { clip, oneLine, plural } from '../util/text.ts'
import { takeWarnings } from '../util/warnings.ts'

/** What hooks and the worker swallowed, kept for `doctor` and the next session start. */

// Made on demand, since every hook loads this file.
const problemSchema = () => z.object({ time: z.string(), source: z.string(), message: z.string() })
export type Problem = z.infer<ReturnType<typeof problemSchema>>

const KEPT = 200
const logPath = (repo: Repo) => localPath(repo, 'problems.jsonl')
const mentionedPath = (repo: Repo) => localPath(repo, 'problems.mentioned')
const asLogged = (message: string) => clip(oneLine(message), 1000)
const asLine = (problem: Problem) => `${JSON.stringify(problem)}\n`

/** Oldest first. */
export function readProblems(repo: Repo): Problem[] {
  const lines = readJsonLines(logPath(repo))
  if (lines.length === 0) return []
  const schema = problemSchema()
  return lines.flatMap((line) => schema.safeParse(line).data ?? [])
}

/** It never throws: with a full or read-only disk, stderr is all that is left. */
export function logProblem(repo: Repo, source: string, message: string): void {
  const problem = { time: new Date().toISOString(), source, message: asLogged(message) }
  try {
    mkdirSync(localPath(repo), { recursive: true })
    // A full disk may have left the last line torn.
    const isTorn = /[^\n]/.test(readText(logPath(repo))?.at(-1) ?? '')
    appendFileSync(logPath(repo), (isTorn ? '\n' : '') + asLine(problem))
    const problems = readProblems(repo)
    if (problems.length > 2 * KEPT) writeAtomically(logPath(repo), problems.slice(-KEPT).map(asLine).join(''))
  } catch {
    process.stderr.write(`baton: ${problem.message}\n`)
  }
}

/** A bad record warns on every read, so each warning is logged once. */
export function logWarnings(repo: Repo, source: string): void {
  const warnings = takeWarnings().slice(0, 10)
  const logged = new Set(warnings.length > 0 ? readProblems(repo).map(({ message }) => message) : [])
  for (const warning of warnings) if (!logged.has(asLogged(warning))) logProblem(repo, source, warning)
}

export function clearProblems(repo: Repo): void {
  for (const path of [logPath(repo), mentionedPath(repo)]) rmSync(path, { force: true })
}

/** One sentence on the problems that the user has not been told of. They then count as told. */
export function takeProblemNotice(repo: Repo): string | undefined {
  const problems = readProblems(repo)
  const last = problems.at(-1)
  if (!last) return undefined
  const mentioned = readText(mentionedPath(repo))
  const untold = problems.length - 1 - problems.findLastIndex((problem) => asLine(problem) === mentioned)
  if (untold === 0) return undefined
  writeAtomically(mentionedPath(repo), asLine(last))
  return `Baton had ${plural(untold, 'problem')} in the background. Run \`baton doctor\`. The last: ${clip(last.message, 200)}`
}
