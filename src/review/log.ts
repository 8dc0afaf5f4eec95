import { statSync } from 'node:fs'
import { join } from 'node:path'
import { commitsOfRange, historyOf } from '../git/file-history.ts'
import { decisionsOfLink, type History, openHistory } from '../knowledge/history.ts'
import { filesOf } from '../knowledge/standing/subject.ts'
import type { Clone } from '../memory/clone.ts'
import { allDecisions, type Decision, decisionsByMonth, newestFirst } from '../memory/decisions.ts'
import { isUnder } from '../memory/paths.ts'
import { type Filter, matches } from '../sessions/filter.ts'
import { firstOf } from '../util/collections.ts'
import { type PresentedDecision, present } from './present.ts'

interface LogRequest extends Filter {
  /** Relative to the top of the work tree. */
  path?: string
  /** Text or a regular expression, in any case. */
  grep?: string
  range?: string
  limit?: number
}

export const DEFAULT_LOG_LIMIT = 50

type Test = (decision: Decision) => boolean

async function concerns(history: History, path: string): Promise<Test> {
  const { repo } = history.clone
  const isFolder = statSync(join(repo.root, path), { throwIfNoEntry: false })?.isDirectory()
  const names = isFolder ? [path] : (await historyOf(repo, path)).names
  return (decision) =>
    filesOf(decision, history.links).some((file) => names.some((name) => isUnder(file, name))) ||
    names.some((name) => `${decision.text} ${decision.why ?? ''}`.includes(isFolder ? `${name}/` : name))
}

function mentions(grep: string): Test {
  let pattern: RegExp | undefined
  try {
    pattern = new RegExp(grep, 'i')
  } catch {} // then it is plain text, such as `parse(`
  return ({ text, why = '' }) =>
    `${text} ${why}`.toLowerCase().includes(grep.toLowerCase()) || !!pattern?.test(`${text} ${why}`)
}

/** The decisions linked to the range's commits, and those made along the way that are linked to no commit. */
function decisionsInRange(history: History, range: readonly string[]): Decision[] {
  const { memory, links } = history
  const commits = new Set(range)
  const inRange = history.linksOf(range)
  const linked = new Map(inRange.flatMap(decisionsOfLink).map((decision) => [decision.id, decision]))
  const sessions = new Set(inRange.map(({ session }) => session))
  const branches = new Set([...linked.values()].map(({ branch }) => branch))
  const isAlongTheWay = ({ id, commit = '', session = '', branch }: Decision) =>
    links.ofDecision(id).length === 0 &&
    (commits.has(commit) || (sessions.has(session) && (branches.size === 0 || branches.has(branch))))
  // The original knows more than a link's copy, such as who recorded it.
  for (const decision of [...allDecisions(memory), ...history.queued]) {
    if (linked.has(decision.id) || isAlongTheWay(decision)) linked.set(decision.id, decision)
  }
  return [...linked.values()]
}

/** Each is newest first. */
function* batchesOf(history: History, range: readonly string[] | undefined): Generator<Iterable<Decision>> {
  if (range !== undefined) return yield decisionsInRange(history, range).sort(newestFirst)
  yield history.queued.toSorted(newestFirst)
  yield* decisionsByMonth(history.memory)
}

/** The decision history, newest first. A range is given whole unless a limit is named. */
export async function readDecisionLog(clone: Clone, request: LogRequest): Promise<PresentedDecision[]> {
  const { path, grep, range, limit = range ? Number.POSITIVE_INFINITY : DEFAULT_LOG_LIMIT } = request
  const commits = range === undefined ? undefined : await commitsOfRange(clone.repo, range)
  const history = await openHistory(clone, commits)
  const tests = [path ? await concerns(history, path) : [], grep ? mentions(grep) : []].flat()
  const found = new Map<string, Decision>()
  const isWanted = (each: Decision) => matches(request, each, each.time) && tests.every((passes) => passes(each))
  for (const batch of batchesOf(history, commits)) {
    for (const decision of firstOf(batch, limit, isWanted)) found.set(decision.id, decision)
    if (found.size >= limit) break
  }
  return present(history, [...found.values()].sort(newestFirst).slice(0, limit))
}
