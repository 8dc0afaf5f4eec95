import type { Section } from '../../conversation/summary.ts'
import { touchedLines } from '../../git/range.ts'
import { asTheyStand, withoutRepeats } from '../../knowledge/current.ts'
import { decisionsOfLink, type History, openHistory } from '../../knowledge/history.ts'
import { idsOf, isDecision, type StoredItem, sectionOf } from '../../knowledge/items.ts'
import { rulesTiedTo } from '../../knowledge/rules/paths.ts'
import type { Rule } from '../../knowledge/rules/rule.ts'
import { readTeamLog } from '../../knowledge/rules/team-log.ts'
import { caveatOf, type Standing, stillHolds } from '../../knowledge/standing/standing.ts'
import { filesOf, indexLinks } from '../../knowledge/standing/subject.ts'
import type { Clone } from '../../memory/clone.ts'
import { allDecisions, type Decision } from '../../memory/decisions.ts'
import { type LinkEvent, readLinks } from '../../memory/links.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { uniqueBy } from '../../util/collections.ts'
import { oneLine } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import { redactedLine } from '../../workflow/context.ts'
import { type BranchWorkflow, workflowsOfBranch } from '../../workflow/reports/gates.ts'
import { concerning, indexByFile, type Placed } from './earlier.ts'
import type { Range } from './range.ts'
import { type Said, saidIn } from './said.ts'
import { periodOf, sharesOf } from './shares.ts'

/** One thing that the memory says. */
export interface Point {
  id: string
  text: string
  why: string | null
  inferred: boolean
  state: Standing['state']
  /** A few words on how to take it, such as its standing where that should give a reviewer pause. */
  caveat: string
  author: string
  session: string | null
  /** The record that holds it: its session, or the decision itself. */
  source: string
  time: string
}

/** What a reviewer should know of a range and cannot read in its diff. Each list has the most telling first. */
export interface Review {
  range: string
  branch: string | null
  head: string
  files: string[]
  /** Oldest first, as the sessions are. `likely` has the sessions that are only a guess. */
  commits: { id: string; subject: string; sessions: string[]; likely: string[] }[]
  sessions: { name: string; title: string; author: string; agent: string; commits: number }[]
  asked: Point[]
  constraints: Point[]
  decisions: Point[]
  dropped: Point[]
  unfinished: Point[]
  workflows: BranchWorkflow[]
  supersedes: (Point & { by: string })[]
  earlier: (Point & { through: string })[]
  /** The team's rules that are tied to the changed files. */
  rules: Rule[]
}

const MAX_EARLIER = 20

/** Others will read these, so nobody's own or merely proposed rule is among them. */
export const teamRules = (memory: Snapshot): Rule[] =>
  uniqueBy(
    readTeamLog(memory).rules.filter(({ scope }) => scope === 'team'),
    ({ text, paths }) => [text, ...paths].join('\n'),
  )

/** A decision that is linked to no commit belongs here if it was recorded on the way. */
function ownDecisions(
  history: History,
  all: readonly Decision[],
  links: readonly LinkEvent[],
  isOnTheWay: (decision: Decision) => boolean,
): Decision[] {
  const linked = new Map(links.flatMap(decisionsOfLink).map((decision) => [decision.id, decision]))
  // The original knows more than a link's copy, such as what it supersedes.
  for (const decision of all) {
    const isLoose = () => !decision.inferred && isOnTheWay(decision) && !history.links.ofDecision(decision.id)[0]
    if (linked.has(decision.id) || isLoose()) linked.set(decision.id, decision)
  }
  return [...linked.values()]
}

function pointOf(item: Said & Standing, standing = ''): Point {
  const { id, text, why = null, inferred, state, author, session = null, time } = item
  const source = (inferred && session) || id
  const caveat = [standing, item.remark].filter(Boolean).join('; ')
  return { id, text, why, inferred, state, caveat, author, session, source, time }
}

/** Every decision in the memory. */
export interface KnownDecisions {
  all: readonly Decision[]
  near(files: readonly string[]): Placed[]
}

export function knownDecisions(memory: Snapshot, all: readonly Decision[]): KnownDecisions {
  let index: KnownDecisions['near'] | undefined
  function near(files: readonly string[]): Placed[] {
    if (!index) {
      const links = indexLinks(readLinks(memory))
      index = indexByFile(all, (decision) => filesOf(decision, links))
    }
    return index(files)
  }
  return { all, near }
}

/** Recorded decisions come first, then those that give a reason, and the doubtful ones last. */
const weightOf = ({ inferred, why, tentative }: StoredItem) => (tentative ? -1 : (inferred ? 0 : 2) + (why ? 1 : 0))

/** What the work itself said. */
async function ownPoints(history: History, range: Range, items: readonly Said[]) {
  const judged = await withoutRepeats(history.clone, history.memory, items, { evidence: history })
  const holding = (wanted: Section) => judged.filter((item) => sectionOf(item) === wanted && stillHolds(item))
  const undone = judged.filter(
    (item) => isDecision(item) && !item.tentative && !stillHolds(item) && item.state !== 'retired',
  )
  // That the work under review is not merged yet goes without saying.
  const withCaveat = (item: Said & Standing) =>
    pointOf(item, caveatOf({ ...item, state: stillHolds(item) ? 'current' : item.state }, range.branch))
  return {
    asked: holding('Goal').map(withCaveat),
    constraints: holding('Instructions').map(withCaveat),
    decisions: holding('Decisions')
      .sort((a, b) => weightOf(b) - weightOf(a))
      .map(withCaveat),
    dropped: [...holding('Dead ends'), ...undone].map(withCaveat),
    unfinished: holding('Next steps').map(withCaveat),
  }
}

/** What was decided before, and bears on the work. */
async function earlierPoints(history: History, range: Range, own: readonly StoredItem[], known: KnownDecisions) {
  const { clone, memory } = history
  const ownIds = new Set(own.flatMap(idsOf))
  const superseders = new Map(own.flatMap(({ id, supersedes }) => (supersedes ? [[supersedes, id] as const] : [])))
  const supersederOf = (decision: Decision) => idsOf(decision).flatMap((id) => superseders.get(id) ?? [])[0]
  const superseded = superseders.size > 0 ? known.all.filter((each) => !ownIds.has(each.id) && supersederOf(each)) : []

  const ended = range.isOpen ? Number.POSITIVE_INFINITY : (range.commits.at(-1)?.committedAt ?? 0)
  const near = known
    .near(range.files)
    .filter(({ decision }) => !ownIds.has(decision.id) && !supersederOf(decision) && Date.parse(decision.time) < ended)
  const touched = near.length > 0 && range.fork ? touchedLines(clone.repo, range.fork, range.head) : []
  const subjects = range.commits.map(({ subject }) => subject).join('\n')
  const concerned = concerning(near, range.files, touched.join('\n'), subjects).slice(0, MAX_EARLIER)
  const judging = { evidence: history }
  return {
    supersedes: (await asTheyStand(clone, memory, superseded, judging)).map((item) => ({
      ...pointOf(item),
      by: supersederOf(item) ?? '',
    })),
    earlier: (await withoutRepeats(clone, memory, concerned, judging))
      .filter((item) => stillHolds(item) && item.state !== 'elsewhere' && !ownIds.has(item.id))
      .map((item) => ({ ...pointOf(item, caveatOf(item, range.branch)), through: oneLine(item.through) })),
  }
}

export async function reviewOf(history: History, range: Range, known: KnownDecisions): Promise<Review> {
  const { clone, memory } = history
  const ids = range.commits.map(({ id }) => id)
  const links = history.linksOf(ids)
  const isInPeriod = periodOf(range)
  const shares = sharesOf(history, range, links, isInPeriod)
  const decided = ownDecisions(history, known.all, links, ({ branch, commit = '', time }) =>
    range.branch ? branch === range.branch && isInPeriod(time) : ids.includes(commit),
  )
  const own = uniqueBy<Said>([...saidIn(shares, range), ...decided], ({ id }) => id)
  const sessionsOf = (id: string, isGuess: boolean) =>
    links.flatMap(({ commit, session, data: { likely = false } }) =>
      commit === id && likely === isGuess ? session : [],
    )
  return {
    range: range.label,
    branch: range.branch ?? null,
    head: range.head,
    files: range.files,
    commits: range.commits.map(({ id, subject }) => ({
      id,
      // A subject comes from the code's history, so nothing has redacted it yet.
      subject: redactedLine(clone, subject),
      sessions: sessionsOf(id, false),
      likely: sessionsOf(id, true),
    })),
    sessions: shares.map((share) => {
      const { name, title, author, agent } = share.session
      return { name, title, author, agent, commits: share.links.length }
    }),
    ...(await ownPoints(history, range, own)),
    ...(await earlierPoints(history, range, own, known)),
    workflows: range.branch ? workflowsOfBranch(memory, range.branch) : [],
    rules: rulesTiedTo(teamRules(memory), range.files),
  }
}

export async function readReview(clone: Clone, range: Range): Promise<Review> {
  if (range.isCutShort)
    addWarning(
      'This clone is shallow and ends inside the range, so the review is partial. Run `git fetch --unshallow`.',
    )
  const history = await openHistory(
    clone,
    range.commits.map(({ id }) => id),
  )
  return reviewOf(history, range, knownDecisions(history.memory, [...history.queued, ...allDecisions(history.memory)]))
}
