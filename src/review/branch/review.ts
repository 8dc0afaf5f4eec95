import type { Section } from '../../conversation/summary.ts'
import { touchedLines } from '../../git/range.ts'
import { asTheyStand, standingSteps, withoutRepeats } from '../../knowledge/current.ts'
import { decisionsOfLink, type History, openHistory } from '../../knowledge/history.ts'
import { idsOf, itemsOfSession, type StoredItem } from '../../knowledge/items.ts'
import { rulesTiedTo } from '../../knowledge/rules/paths.ts'
import type { Rule } from '../../knowledge/rules/rule.ts'
import { readTeamLog } from '../../knowledge/rules/team-log.ts'
import { caveatOf, type Standing, stillHolds } from '../../knowledge/standing/standing.ts'
import { filesOf } from '../../knowledge/standing/subject.ts'
import type { Clone } from '../../memory/clone.ts'
import { isDeadEnd } from '../../memory/dead-ends.ts'
import { allDecisions, type Decision } from '../../memory/decisions.ts'
import type { LinkEvent } from '../../memory/links.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { uniqueBy } from '../../util/collections.ts'
import { oneLine } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import { redactedLine } from '../../workflow/context.ts'
import { type BranchWorkflow, workflowsOfBranch } from '../../workflow/reports/gates.ts'
import { concerning } from './earlier.ts'
import type { Range } from './range.ts'
import { periodOf, type Share, sharesOf } from './shares.ts'

/** One thing that the memory says. */
export interface Point {
  id: string
  text: string
  why: string | null
  inferred: boolean
  state: Standing['state']
  /** Its standing in words, where that should give a reviewer pause. */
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
  /** Oldest first, as the sessions are. */
  commits: { id: string; subject: string; sessions: string[] }[]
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

const commitsOf = ({ links }: Share) => links.length

/** Each session's best item comes before any session's second, and sessions that made more commits come first. */
function itemsIn(shares: readonly Share[], wanted: Section) {
  return shares
    .toSorted((a, b) => commitsOf(b) - commitsOf(a))
    .flatMap(({ session, turns: [first, last] }) =>
      itemsOfSession(session)
        .filter(({ section, tentative, turn }) => section === wanted && !tentative && turn >= first && turn <= last)
        .sort((a, b) => a.rank - b.rank)
        .map((item, place) => ({ ...item, place })),
    )
    .sort((a, b) => a.place - b.place)
}

/** The goal of each session that made commits. Where it began with other work, the request behind its first one here. */
function requestsIn(shares: readonly Share[]): StoredItem[] {
  const makers = shares.some(commitsOf) ? shares.filter(commitsOf) : shares
  return makers.flatMap((share): StoredItem[] => {
    const [goal] = itemsIn([share], 'Goal')
    if (goal) return [goal]
    const link = share.links.find(({ data }) => data.request)
    const { name, author, email } = share.session
    const shared = { inferred: true, author, email, session: name, files: [] }
    return link ? [{ ...shared, id: name, text: link.data.request, time: link.time, section: 'Goal' }] : []
  })
}

function pointOf(item: StoredItem & Standing, caveat = ''): Point {
  const { id, text, why = null, inferred, state, author, session = null, time } = item
  const source = ('rank' in item && session) || id
  return { id, text, why, inferred, state, caveat, author, session, source, time }
}

const sectionOf = (item: StoredItem) => (isDeadEnd(item) ? 'Dead ends' : (item.section ?? 'Decisions'))

/** Recorded decisions come first, and then those that give a reason. */
const weightOf = ({ inferred, why }: StoredItem) => (inferred ? 0 : 2) + (why ? 1 : 0)

/** `all` is every decision in the memory. */
export async function reviewOf(history: History, range: Range, all: readonly Decision[]): Promise<Review> {
  const { clone, memory } = history
  const judging = { evidence: history }
  const ids = range.commits.map(({ id }) => id)
  const links = history.linksOf(ids)
  const isInPeriod = periodOf(range)
  const shares = sharesOf(history, range, links, isInPeriod)
  const decided = ownDecisions(history, all, links, ({ branch, commit = '', time }) =>
    range.branch ? branch === range.branch && isInPeriod(time) : ids.includes(commit),
  )
  const sections = (['Instructions', 'Decisions', 'Dead ends'] as const).flatMap((section) => itemsIn(shares, section))
  const candidates = uniqueBy<StoredItem>([...requestsIn(shares), ...sections, ...decided], ({ id }) => id)
  const ownIds = new Set(candidates.flatMap(idsOf))

  const ended = range.isOpen ? Number.POSITIVE_INFINITY : (range.commits.at(-1)?.committedAt ?? 0)
  const others = all.filter(({ id, time }) => !ownIds.has(id) && Date.parse(time) < ended)
  const superseders = new Map(decided.flatMap(({ id, supersedes }) => (supersedes ? [[supersedes, id] as const] : [])))
  const supersederOf = (decision: Decision) => idsOf(decision).flatMap((id) => superseders.get(id) ?? [])[0]
  const superseded = superseders.size > 0 ? others.filter(supersederOf) : []
  const concerns = concerning(
    others.filter((decision) => !superseded.includes(decision)),
    (decision) => filesOf(decision, history.links),
    { files: range.files, touched: () => (range.fork ? touchedLines(clone.repo, range.fork, range.head) : []) },
  ).slice(0, MAX_EARLIER)
  const earlier = concerns.map(({ decision, through }) => ({ ...decision, through }))

  // Judging all at once asks git once. The calls below then find their verdicts cached.
  const steps = itemsIn(shares, 'Next steps')
  await asTheyStand(clone, memory, [...candidates, ...steps, ...superseded, ...earlier], judging)
  const own = await withoutRepeats(clone, memory, candidates, judging)
  const sessions = shares.map(({ session }) => session)
  const openSteps = new Map((await standingSteps(clone, memory, sessions, judging)).map((step) => [step.id, step]))
  const holding = (wanted: Section) => own.filter((item) => sectionOf(item) === wanted && stillHolds(item))
  // That the work under review is not merged yet goes without saying.
  const ownPoint = (item: StoredItem & Standing) =>
    pointOf(item, caveatOf({ ...item, state: stillHolds(item) ? 'current' : item.state }, range.branch))
  const undone = own.filter((item) => sectionOf(item) === 'Decisions' && !stillHolds(item))

  return {
    range: range.label,
    branch: range.branch ?? null,
    head: range.head,
    files: range.files,
    commits: range.commits.map(({ id, subject }) => ({
      id,
      // A subject comes from the code's history, so nothing has redacted it yet.
      subject: redactedLine(clone, subject),
      sessions: links.flatMap(({ commit, session }) => (commit === id ? session : [])),
    })),
    sessions: shares.map((share) => {
      const { name, title, author, agent } = share.session
      return { name, title, author, agent, commits: commitsOf(share) }
    }),
    asked: own.filter(({ section, state }) => section === 'Goal' && state !== 'retired').map((item) => pointOf(item)),
    constraints: holding('Instructions').map((item) => pointOf(item)),
    decisions: holding('Decisions')
      .sort((a, b) => weightOf(b) - weightOf(a))
      .map(ownPoint),
    dropped: [...holding('Dead ends'), ...undone.filter(({ state }) => state !== 'retired')].map(ownPoint),
    unfinished: steps.flatMap(({ id }) => openSteps.get(id) ?? []).map((step) => pointOf(step)),
    workflows: range.branch ? workflowsOfBranch(memory, range.branch) : [],
    supersedes: (await asTheyStand(clone, memory, superseded, judging)).map((item) => ({
      ...pointOf(item),
      by: supersederOf(item) ?? '',
    })),
    earlier: (await withoutRepeats(clone, memory, earlier, judging))
      .filter((item) => stillHolds(item) && item.state !== 'elsewhere')
      .map((item) => ({ ...pointOf(item, caveatOf(item, range.branch)), through: oneLine(item.through) })),
    rules: rulesTiedTo(teamRules(memory), range.files),
  }
}

export const decisionsKnownTo = (history: History): Decision[] => [...history.queued, ...allDecisions(history.memory)]

export async function readReview(clone: Clone, range: Range): Promise<Review> {
  if (range.isCutShort)
    addWarning(
      'This clone is shallow and ends inside the range, so the review is partial. Run `git fetch --unshallow`.',
    )
  const history = await openHistory(
    clone,
    range.commits.map(({ id }) => id),
  )
  return reviewOf(history, range, decisionsKnownTo(history))
}
