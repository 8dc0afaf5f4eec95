import { type Branch, isTrunk, listBranches } from '../git/branches.ts'
import { asTheyStand, standingSteps } from '../knowledge/current.ts'
import { itemsOfSession } from '../knowledge/items.ts'
import { codeBranches } from '../knowledge/standing/branches.ts'
import { stillHolds } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { isDeadEnd } from '../memory/dead-ends.ts'
import { allDecisions } from '../memory/decisions.ts'
import { type Handover, readHandovers } from '../memory/handovers.ts'
import { linkTable } from '../memory/links.ts'
import { sessionPath } from '../memory/paths.ts'
import { withReason } from '../memory/recorded.ts'
import type { Session } from '../memory/session-file.ts'
import { readSessions, type SessionRow, storedSessions } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { type Filter, matches } from '../sessions/filter.ts'
import { groupBy, uniqueBy } from '../util/collections.ts'
import { UserError } from '../util/errors.ts'
import { didYouMean } from '../util/suggest.ts'
import { oneLine } from '../util/text.ts'
import { recency, TEAM_SLACK_MS } from '../util/time.ts'
import { isTrunkName } from '../util/trunks.ts'
import { readIntents } from '../workflow/read.ts'
import { exceptionsOf, workflowRecordOf } from '../workflow/reports/gates.ts'
import { outlineOf } from '../workflow/state/describe.ts'
import { type Intent, lastMoveOf } from '../workflow/state/intent.ts'
import { type Reach, reachOf } from './reach.ts'
import { setsConstraints } from './sessions.ts'

/** The team's unfinished work, by branch. */

export interface OpenBranch {
  /** Null for a handover or a workflow on a detached HEAD. */
  branch: string | null
  /** The last active first. */
  people: string[]
  startedAt: string
  lastActiveAt: string
  /** The newest of those that changed something. */
  sessions: Pick<SessionRow, 'name' | 'title' | 'author' | 'agent' | 'endedAt'>[]
  nextSteps: { id: string; text: string; session: string | null }[]
  handovers: { name: string; from: string; to: string | null; message: string | null; time: string }[]
  workflows: ReturnType<typeof workflowOf>[]
  reachedMain: Reach
  /** Where this clone sees the branch. */
  code: 'pushed' | 'local' | 'missing'
}

export const DEFAULT_OPEN_LIMIT = 20
const MAX_SESSIONS = 10
/** Older sessions' steps have usually been overtaken, even where nothing shows that they were done. */
const SESSIONS_WITH_STEPS = 2
const MAX_STEPS = 5
/** Branches are judged this many at a time, so that a short listing does not pay for a long history. */
const BATCH = 200

interface Activity {
  time: string
  author: string
  email: string
  agent?: string
}

/** All that the memory has on one branch. */
interface Trail {
  branch: string | null
  rows: SessionRow[]
  handovers: Handover[]
  intents: Intent[]
}

type Judged = Trail & { sessions: Session[]; reachedMain: Reach }

const newestFirst = (a: { time: string }, b: { time: string }) =>
  recency(b.time, TEAM_SLACK_MS) - recency(a.time, TEAM_SLACK_MS)
const lastEndedFirst = (a: SessionRow, b: SessionRow) => newestFirst({ time: a.endedAt }, { time: b.endedAt })

const activitiesOf = ({ rows, handovers, intents }: Trail): Activity[] =>
  [...rows.map((row) => ({ ...row, time: row.endedAt })), ...handovers, ...intents.map(lastMoveOf)].sort(newestFirst)

/** The last active first. A trunk's sessions are no unfinished branch, but what waits on it is listed. */
function readTrails(memory: Snapshot, listed: readonly Branch[]): Trail[] {
  const isOnTrunk = (name: string) => isTrunkName(name) || listed.some((each) => each.name === name && isTrunk(each))
  const rows = groupBy(
    storedSessions(memory).filter(({ errand }) => !errand),
    ({ branch }) => branch,
  )
  const handovers = groupBy(
    readHandovers(memory).filter(({ ended }) => !ended),
    ({ branch }) => branch,
  )
  const running = readIntents(memory).filter((intent) => outlineOf(intent).status === 'running')
  const intents = groupBy(running, (intent) => lastMoveOf(intent).branch)
  const trails = [...new Set([...rows.keys(), ...handovers.keys(), ...intents.keys()])].map((branch) => ({
    branch: branch ?? null,
    rows: branch === undefined || isOnTrunk(branch) ? [] : (rows.get(branch) ?? []).sort(lastEndedFirst),
    handovers: handovers.get(branch) ?? [],
    intents: intents.get(branch) ?? [],
  }))
  return trails
    .flatMap((trail) =>
      activitiesOf(trail)
        .slice(0, 1)
        .map(({ time }) => ({ trail, time })),
    )
    .sort(newestFirst)
    .map(({ trail }) => trail)
}

const startOf = ({ rows, handovers, intents }: Trail): string =>
  [
    ...rows.map(({ startedAt }) => startedAt),
    ...handovers.map(({ time }) => time),
    ...intents.map(({ first }) => first.event.time),
  ].sort()[0] ?? ''

function judge(clone: Clone, memory: Snapshot, listed: Branch[], trails: readonly Trail[]): Judged[] {
  const links = linkTable(memory)
  const commitsOf = ({ name }: SessionRow) => links.find(name).map(({ commit }) => commit)
  const paths = trails.flatMap(({ rows }) =>
    rows.slice(0, 2 * MAX_SESSIONS).map((row) => sessionPath(row.name, row.startedAt)),
  )
  const worked = readSessions(memory, ...paths).filter(
    (session) => session.files.length > 0 || commitsOf(session).length > 0,
  )
  const byBranch = groupBy(worked.sort(lastEndedFirst), ({ branch }): string | null => branch ?? null)
  const sessionsOf = ({ branch }: Trail) => byBranch.get(branch) ?? []
  const reaches = reachOf(
    clone,
    codeBranches(clone, listed),
    trails.map((trail) => ({
      branch: trail.branch ?? '',
      startedAt: startOf(trail),
      lastStartedAt: sessionsOf(trail)[0]?.startedAt ?? startOf(trail),
      subjects: sessionsOf(trail).flatMap(({ title, items }) => [title, ...items.map(({ text }) => text)]),
      commits: trail.rows.flatMap(commitsOf),
      lastCommits: sessionsOf(trail).slice(0, 1).flatMap(commitsOf),
    })),
  )
  return trails.map((trail, at) => ({
    ...trail,
    sessions: sessionsOf(trail).slice(0, MAX_SESSIONS),
    reachedMain: reaches[at] ?? 'none',
  }))
}

const isUnfinished = ({ sessions, handovers, intents, reachedMain }: Judged): boolean =>
  handovers.length + intents.length > 0 || (sessions.length > 0 && reachedMain !== 'all')

function workflowOf(intent: Intent) {
  const record = workflowRecordOf(intent)
  return {
    intent: record.intent,
    description: record.description,
    position: record.position,
    waitingGates: record.gates.flatMap(({ stage, state }) => (state === 'awaiting-approval' ? stage : [])),
    /** What speaks against the work at those gates. */
    concerns: record.gates.flatMap(({ state, concerns }) => (state === 'awaiting-approval' ? concerns : [])),
    openQuestions: record.openQuestions.length,
    exceptions: exceptionsOf(record),
  }
}

function whereCodeIs(listed: readonly Branch[], branch: string | null): OpenBranch['code'] {
  const copies = listed.filter(({ name }) => name === branch)
  if (copies.length === 0) return 'missing'
  return copies.some(({ isRemote }) => isRemote) ? 'pushed' : 'local'
}

async function present(clone: Clone, memory: Snapshot, listed: readonly Branch[], found: readonly Judged[]) {
  const latestOf = ({ sessions }: Judged) => sessions.slice(0, SESSIONS_WITH_STEPS)
  const steps = await standingSteps(clone, memory, found.flatMap(latestOf))
  return found.map((judged): OpenBranch => {
    const { branch, sessions, handovers, intents, reachedMain } = judged
    const activities = activitiesOf(judged)
    const own = steps.filter(({ session }) => latestOf(judged).some(({ name }) => name === session))
    return {
      branch,
      people: [...new Set(activities.map(({ author }) => author))],
      startedAt: startOf(judged),
      lastActiveAt: activities[0]?.time ?? '',
      sessions: sessions.map(({ name, title, author, agent, endedAt }) => ({ name, title, author, agent, endedAt })),
      nextSteps: uniqueBy(own, ({ text }) => text)
        .slice(0, MAX_STEPS)
        .map(({ id, text, session = null }) => ({ id, text, session })),
      handovers: handovers.map(({ author, time, data: { name, to = null, message = null } }) => {
        return { name, from: author, to, message, time }
      }),
      workflows: intents.map(workflowOf),
      reachedMain,
      code: whereCodeIs(listed, branch),
    }
  })
}

/** The branches with work that the main branch lacks, a waiting handover or a running workflow. The last active first. */
export async function openWork(
  clone: Clone,
  memory: Snapshot,
  request: Filter & { limit?: number } = {},
): Promise<OpenBranch[]> {
  const { limit = Number.POSITIVE_INFINITY } = request
  const listed = listBranches(clone.repo)
  const trails = readTrails(memory, listed).filter((trail) =>
    activitiesOf(trail).some((activity) => matches(request, activity, activity.time)),
  )
  const found: Judged[] = []
  for (let at = 0; at < trails.length && found.length < limit; at += BATCH)
    found.push(...judge(clone, memory, listed, trails.slice(at, at + BATCH)).filter(isUnfinished))
  return present(clone, memory, listed, found.slice(0, limit))
}

const NEEDED_TO_CONTINUE = ['Goal', 'Instructions', 'Decisions', 'Dead ends']

/** One branch, merged or not, with what its sessions asked for and settled that still holds. */
export async function openBranch(clone: Clone, memory: Snapshot, branch: string) {
  const listed = listBranches(clone.repo)
  const trails = readTrails(memory, listed)
  const judged = judge(
    clone,
    memory,
    listed,
    trails.filter((trail) => trail.branch === branch),
  )
  const [open] = await present(clone, memory, listed, judged)
  if (!open) {
    const hint =
      didYouMean(
        branch,
        trails.flatMap((trail) => trail.branch ?? []),
      ) ?? 'See the branches with: baton open'
    throw new UserError(`The memory has no unfinished work on a branch "${oneLine(branch)}".`, { hint })
  }
  const recent = judged.flatMap(({ rows }) => rows.slice(0, 2 * MAX_SESSIONS))
  const planners = readSessions(memory, ...recent.map((row) => sessionPath(row.name, row.startedAt))).filter(
    setsConstraints,
  )
  const inferred = uniqueBy([...judged.flatMap(({ sessions }) => sessions), ...planners], ({ name }) => name)
    .flatMap(itemsOfSession)
    .filter(({ section, tentative }) => !tentative && NEEDED_TO_CONTINUE.includes(section))
  const recorded = allDecisions(memory)
    .filter((each) => !each.inferred && each.branch === branch && each.time >= open.startedAt)
    .map((each) => ({ ...each, section: isDeadEnd(each) ? 'Dead ends' : 'Decisions' }) as const)
  // That the branch was left is what is being asked about, so it retires nothing here.
  const items = (await asTheyStand(clone, memory, [...recorded, ...inferred]))
    .filter((item) => stillHolds(item) || item.state === 'abandoned')
    .map((item) => ({ id: item.id, section: item.section, text: withReason(item), session: item.session ?? null }))
  return { ...open, items: uniqueBy(items, ({ text }) => text) }
}

export type ContinuedBranch = Awaited<ReturnType<typeof openBranch>>
