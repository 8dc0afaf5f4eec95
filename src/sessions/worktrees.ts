import type { Repo } from '../git/repo.ts'
import { worktreeRoots } from '../git/work-tree.ts'
import { isInside } from '../util/roots.ts'
import { readSeen } from './seen.ts'
import { type SessionRef, sessionKey } from './session-ref.ts'
import { findSources } from './sources.ts'
import { readVisitor } from './visits/visitor.ts'

/** Tells the sessions that are known to have run in another worktree of the clone, one that still exists. */
export async function ranInOtherWorktree(repo: Repo): Promise<(session: SessionRef) => boolean> {
  const others = worktreeRoots(repo).filter((root) => root !== repo.root)
  if (others.length === 0) return () => false
  const keysIn = async (folders: string[]) => new Set((await findSources(repo, { folders })).map(sessionKey))
  // A search of one worktree also finds the sessions of those that lie inside it.
  const here = await keysIn([repo.root])
  const inside = await keysIn(others.filter((root) => isInside(repo.root, root)))
  const known = await keysIn(others)
  return (session) => {
    if (readVisitor(repo, session)) return false
    const [root, key] = [readSeen(repo, session)?.root, sessionKey(session)]
    return root ? others.includes(root) : inside.has(key) || (known.has(key) && !here.has(key))
  }
}
