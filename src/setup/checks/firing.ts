import type { Repo } from '../../git/repo.ts'
import type { Harness } from '../../harness/harness.ts'
import { firedUnnamed, lastFired } from '../../sessions/fired-hooks.ts'
import { findSources } from '../../sessions/sources.ts'
import { readVisitor } from '../../sessions/visits/visitor.ts'
import { readSince } from '../../sessions/watching.ts'
import { HOUR_MS, isFuture, recency } from '../../util/time.ts'
import type { Finding } from '../check.ts'

/** A turn may write to its transcript for a long time between two hooks. */
const MAX_TURN_MS = 6 * HOUR_MS

/** Hooks that are installed may still not run: an agent can skip those that are not approved, without a word. */
export async function firing(repo: Repo, agent: Harness): Promise<Finding> {
  const fired = lastFired(repo, agent.name)
  const last = Object.values(fired)
    .sort((a, b) => recency(a) - recency(b))
    .at(-1)
  const since = last ? Date.parse(last) + MAX_TURN_MS : readSince(repo)
  const installed = `${agent.label}: hooks are installed`
  const later = since ? await findSources(repo, { harnesses: [agent], since }) : []
  const ranHere = later.filter((source) => source.agent === agent.name && !readVisitor(repo, source))
  if (ranHere.some((source) => !isFuture(source.modifiedAt))) {
    return {
      level: 'warning',
      text: `${installed} but not seen firing${last ? ` since ${last}` : ''}, although the agent has run here.`,
      hint: 'Restart it, and check that its hooks are approved and not turned off. `baton capture --all` stores what was missed.',
    }
  }
  if (!last) return { level: 'note', text: `${installed} but not seen firing yet.`, hint: 'Start a new session here.' }
  const text = `${installed} and seen firing (${Object.keys(fired).join(', ')}), last at ${last}.`
  // The start hook is exempt: it gives a brief without a session id, and people run it by hand to try it.
  const unnamed = firedUnnamed(repo, agent.name).filter((event) => event !== 'session-start')
  if (unnamed.length === 0) return { level: 'ok', text }
  return {
    level: 'warning',
    text: `${text} The last payload of ${unnamed.join(', ')} named no session.`,
    hint: 'The agent may be newer than this Baton. Until that is updated, its sessions are found from their transcripts.',
  }
}
