import type { Repo } from '../git/repo.ts'
import { HARNESSES } from '../harness/registry.ts'
import { shellSession } from '../harness/shell-session.ts'
import { sessionName } from '../memory/session-name.ts'
import { recency } from '../util/time.ts'
import { readSeen, recentlySeen } from './seen.ts'
import type { SessionRef } from './session-ref.ts'

export interface NamedSession extends SessionRef {
  name: string
}

export const named = ({ agent, id }: SessionRef): NamedSession => ({ agent, id, name: sessionName(agent, id) })

const SESSIONS_SEARCHED = 20

/** The session whose hooks fired last in this work tree, among those that have not ended. */
export const lastActiveSession = (repo: Repo, agent?: string): SessionRef | undefined =>
  recentlySeen(repo, SESSIONS_SEARCHED).find(
    (seen) => !seen.ended && seen.root === repo.root && seen.agent === (agent ?? seen.agent),
  )

/** The agent session whose shell has this environment. Undefined when a person runs the command. */
export function currentSession(repo: Repo, env: NodeJS.ProcessEnv = process.env): NamedSession | undefined {
  const claims = HARNESSES.flatMap((harness): SessionRef[] => {
    const shell = shellSession(harness, env)
    const session = shell?.id ? { agent: harness.name, id: shell.id } : shell && lastActiveSession(repo, harness.name)
    return session ? [session] : []
  })
  // An agent started from another's shell inherits its variables, and began later.
  const beganAt = (session: SessionRef) => {
    const seen = readSeen(repo, session)
    return recency(seen?.openedAt ?? seen?.firstHookAt ?? 0)
  }
  const [innermost] = claims.sort((a, b) => beganAt(b) - beganAt(a))
  return innermost && named(innermost)
}
