import type { History } from '../knowledge/history.ts'
import { withStanding } from '../knowledge/standing/check.ts'
import type { Standing } from '../knowledge/standing/standing.ts'
import { filesOf } from '../knowledge/standing/subject.ts'
import type { Decision } from '../memory/decisions.ts'

/** A decision as `log` and `why` give it. */
export interface PresentedDecision {
  id: string
  text: string
  why: string | null
  inferred: boolean
  state: Standing['state']
  supersededBy: string | null
  supersedes: string | null
  time: string
  author: string
  agent: string | null
  session: string | null
  branch: string | null
  /** The code commits that it concerns. */
  commits: string[]
  files: string[]
}

export async function present(history: History, decisions: readonly Decision[]): Promise<PresentedDecision[]> {
  return (await withStanding(history.clone, decisions, history)).map((decision) => ({
    id: decision.id,
    text: decision.text,
    why: decision.why ?? null,
    inferred: decision.inferred,
    state: decision.state,
    supersededBy: decision.by ?? null,
    supersedes: decision.supersedes ?? null,
    time: decision.time,
    author: decision.author,
    agent: decision.agent ?? null,
    session: decision.session ?? null,
    branch: decision.branch ?? null,
    commits: history.links.ofDecision(decision.id).map(({ commit }) => commit),
    files: filesOf(decision, history.links),
  }))
}
