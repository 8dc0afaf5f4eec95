import type { BranchRecord } from '../../memory/branch-records.ts'
import type { Decision } from '../../memory/decisions.ts'
import type { Link } from '../../memory/links.ts'
import { isBy, type Person } from '../../memory/person.ts'
import type { CodeState } from './standing.ts'

/** What ties a decision to the code. Decisions with the same ties are judged once. */
export interface Subject {
  branch?: string
  session?: string
  /** The work on it lies between these two times. */
  startedAt: string
  time: string
  isOwn: boolean
  /** The commits that it concerns, with their rewritten copies, oldest first. */
  commits: string[]
  /** All the commits of its session. */
  sessionCommits: string[]
  /** It only reports the session's work, so it is undone when all of that is. */
  isReport?: boolean
  madeAt?: string
  files: string[]
}

export interface Verdict {
  state: CodeState
  /** It is unmerged, but the checked-out branch has it. */
  isHere?: boolean
  /** The commit that completed its work, or that brought it into the main branch. */
  landed?: string
}

export type Linked = Pick<Link, 'commit' | 'session' | 'files' | 'decisions'>

export interface LinkIndex {
  ofDecision(id: string): Linked[]
  ofSession(name: string | undefined): Linked[]
}

/** What the memory knows of the code. */
export interface CodeEvidence {
  links: LinkIndex
  branchRecords(): readonly BranchRecord[]
  /** What each of these subjects' sessions says, by its name. It may quote a commit or name a pull request. */
  sessionTexts?(subjects: readonly Subject[]): Map<string, string[]>
}

export function indexLinks(links: readonly Linked[]): LinkIndex {
  const index = new Map<string, Linked[]>()
  for (const link of links) {
    for (const key of [link.session, ...link.decisions]) index.get(key)?.push(link) ?? index.set(key, [link])
  }
  return { ofDecision: (id) => index.get(id) ?? [], ofSession: (name) => index.get(name ?? '') ?? [] }
}

/** The files of the commits that it concerns, or with none, those that were being edited. */
export function filesOf(decision: Decision, links: LinkIndex): string[] {
  const linked = links.ofDecision(decision.id)
  return linked.length > 0 ? [...new Set(linked.flatMap(({ files }) => files))] : decision.files
}

export function subjectOf(decision: Decision & { section?: string }, links: LinkIndex, person: Person): Subject {
  const commitsOf = (linked: Linked[]) => linked.map(({ commit }) => commit)
  return {
    branch: decision.branch,
    session: decision.session,
    startedAt: decision.startedAt ?? decision.time,
    time: decision.time,
    isOwn: isBy(decision, person),
    commits: commitsOf(links.ofDecision(decision.id)),
    sessionCommits: commitsOf(links.ofSession(decision.session)),
    isReport: decision.section === 'Progress' || undefined,
    madeAt: decision.commit,
    files: filesOf(decision, links),
  }
}
