import { statSync } from 'node:fs'
import { join } from 'node:path'
import { commitsOfRange, historyOf } from '../git/file-history.ts'
import { type Amendments, amendmentsOf } from '../knowledge/amended.ts'
import { decisionsOfLink, type History, openHistory } from '../knowledge/history.ts'
import { type ItemFilter, itemsOfSession, type StoredItem, sectionOf } from '../knowledge/items.ts'
import { readSection, type SectionItems, vouchedDecisions } from '../knowledge/sections.ts'
import { filesOf } from '../knowledge/standing/subject.ts'
import type { Clone } from '../memory/clone.ts'
import { allDecisions, newestFirst } from '../memory/decisions.ts'
import { isUnder } from '../memory/paths.ts'
import { readSessionsNamed } from '../memory/sessions.ts'
import { type Filter, matches } from '../sessions/filter.ts'
import { firstOf, uniqueBy } from '../util/collections.ts'
import { type PresentedDecision, present } from './present.ts'

interface LogRequest extends Filter, ItemFilter {
  /** Relative to the top of the work tree. */
  path?: string
  /** Text or a regular expression, in any case. */
  grep?: string
  range?: string
  limit?: number
}

export const DEFAULT_LOG_LIMIT = 50
const ROOM_FOR_REPEATS = 1.1

type Test = (item: StoredItem) => boolean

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
function decisionsInRange(history: History, range: readonly string[], vouched: readonly StoredItem[]): StoredItem[] {
  const { memory, links } = history
  const commits = new Set(range)
  const inRange = history.linksOf(range)
  const linked = new Map<string, StoredItem>(
    inRange.flatMap(decisionsOfLink).map((decision) => [decision.id, decision]),
  )
  const sessions = new Set(inRange.map(({ session }) => session))
  const branches = new Set([...linked.values()].map(({ branch }) => branch))
  const isAlongTheWay = ({ id, commit = '', session = '', branch }: StoredItem) =>
    links.ofDecision(id).length === 0 &&
    (commits.has(commit) || (sessions.has(session) && (branches.size === 0 || branches.has(branch))))
  // The original knows more than a link's copy, such as who recorded it.
  for (const decision of [...allDecisions(memory), ...history.queued, ...vouched]) {
    if (linked.has(decision.id) || isAlongTheWay(decision)) linked.set(decision.id, decision)
  }
  return [...linked.values()]
}

/** The items of the range's sessions. Only decisions are linked to commits one by one. */
function sessionItemsInRange(history: History, range: readonly string[]): StoredItem[] {
  return readSessionsNamed(history.memory, history.linksOf(range)).flatMap(itemsOfSession)
}

function sourceOf(
  history: History,
  amendments: Amendments,
  { section }: LogRequest,
  range?: readonly string[],
): SectionItems {
  if (range === undefined) return readSection(history.clone, history.memory, amendments, section)
  const others = section && section !== 'Decisions' ? sessionItemsInRange(history, range) : []
  return {
    loose: [...others, ...decisionsInRange(history, range, vouchedDecisions(history.memory, amendments))],
    months: [],
  }
}

/** At least the newest `count` that pass the test, if there are so many. */
function newestOf({ loose, months }: SectionItems, count: number, isWanted: Test): StoredItem[] {
  const found: StoredItem[] = []
  for (const month of months) {
    found.push(...firstOf(month, count, isWanted))
    if (found.length >= count) break
  }
  return uniqueBy([...found, ...loose.filter(isWanted)], ({ id }) => id)
    .sort(newestFirst)
    .slice(0, count)
}

/** The decision history or another section, newest first. A range is given whole unless a limit is named. */
export async function readDecisionLog(clone: Clone, request: LogRequest): Promise<PresentedDecision[]> {
  const { path, grep, range, section, branch, limit = range ? Number.POSITIVE_INFINITY : DEFAULT_LOG_LIMIT } = request
  const commits = range === undefined ? undefined : await commitsOfRange(clone.repo, range)
  const history = await openHistory(clone, commits)
  const amendments = amendmentsOf(clone, history.memory)
  const tests = [path ? await concerns(history, path) : [], grep ? mentions(grep) : []].flat()
  const isWanted = (item: StoredItem) =>
    (!section || sectionOf(item) === section) &&
    (!branch || item.branch === branch) &&
    matches(request, item, item.time) &&
    tests.every((passes) => passes(amendments.apply(item)))
  // Repeats become one entry, so more may have to be read than are shown.
  for (let count = Math.ceil(limit * ROOM_FOR_REPEATS); ; count *= 4) {
    const items = newestOf(sourceOf(history, amendments, request, commits), count, isWanted)
    const entries = await present(history, items)
    if (entries.length >= limit || items.length < count) return entries.sort(newestFirst).slice(0, limit)
  }
}
