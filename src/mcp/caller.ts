import type { Repo } from '../git/repo.ts'
import type { Harness } from '../harness/harness.ts'
import { HARNESSES } from '../harness/registry.ts'
import { shellSession } from '../harness/shell-session.ts'
import { lastActiveSession, type NamedSession, named } from '../sessions/current.ts'
import { readSeen, readTerminal, recentlySeen } from '../sessions/seen.ts'
import { isSameSession, type SessionRef } from '../sessions/session-ref.ts'
import { recency } from '../util/time.ts'

const SESSIONS_SEARCHED = 50

/** Follows a session through any clears to the one that replaced it. Undefined if that has ended. */
function sessionAfterClears(repo: Repo, first: SessionRef): SessionRef | undefined {
  let latest = readSeen(repo, first)
  for (const seen of recentlySeen(repo, SESSIONS_SEARCHED).reverse()) {
    if (seen.cleared && isSameSession(seen.cleared, latest)) latest = seen
  }
  return latest?.ended ? undefined : latest
}

/** The server outlives a clear, so the id in its environment only says where to start looking. */
function byHooks(repo: Repo, harness: Harness, env: NodeJS.ProcessEnv): SessionRef | undefined {
  const agent = harness.name
  const id = shellSession(harness, env)?.id
  const first = id ? { agent, id } : undefined
  return (
    readTerminal(repo, agent, harness.terminal?.(env) ?? String(process.ppid)) ??
    (first && sessionAfterClears(repo, first)) ??
    lastActiveSession(repo, agent) ??
    first
  )
}

/** The session that is calling a tool: the one that the agent names, or else the one that its hooks point to. */
export function callingSession(repo: Repo, meta: Record<string, unknown>, env = process.env): NamedSession | undefined {
  for (const { name: agent, mcpSession } of HARNESSES) {
    const id = mcpSession?.(env, meta)
    if (id) return named({ agent, id })
  }
  // An agent that was started from another's shell has the variables of both.
  const hosts = HARNESSES.filter((harness) => shellSession(harness, env))
  const activeAt = (session: SessionRef) => recency(readSeen(repo, session)?.lastHookAt ?? 0)
  const [session] = hosts.flatMap((host) => byHooks(repo, host, env) ?? []).sort((a, b) => activeAt(b) - activeAt(a))
  const found = hosts.length > 0 ? session : lastActiveSession(repo)
  return found && named(found)
}
