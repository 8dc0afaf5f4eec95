import { dirname } from 'node:path'
import { findRepo, type Repo, requireRepo } from '../git/repo.ts'
import { currentSession } from './current.ts'
import { readSeen } from './seen.ts'
import type { SessionRef } from './session-ref.ts'

/** A session belongs to the project that it began in, even while its agent works in a submodule or a nested repository. */

/** The repository around the folder, and then each one that encloses it. */
function reposAround(folder: string | undefined): Repo[] {
  const repo = folder ? findRepo(folder) : undefined
  if (!repo) return []
  return [repo, ...(dirname(repo.root) === repo.root ? [] : reposAround(dirname(repo.root)))]
}

interface Whereabouts {
  /** Where the agent is now. */
  cwd?: string
  /** Where it was started, if it says so. */
  project?: string
}

/** The work tree for a hook of this session. It may be another worktree of the clone than the one that it began in. */
export function repoOfHook(session: SessionRef | undefined, { cwd, project }: Whereabouts): Repo | undefined {
  const started = project ? findRepo(project) : undefined
  const aroundHook = cwd === process.cwd() ? [] : reposAround(process.cwd())
  const candidates = [...reposAround(cwd), ...(started ? [started] : []), ...aroundHook]
  if (started) return candidates.find(({ commonDir }) => commonDir === started.commonDir)
  if (!session || new Set(candidates.map(({ commonDir }) => commonDir)).size < 2) return candidates[0]
  return candidates.find((repo) => readSeen(repo, session)) ?? candidates[0]
}

/** The repository for a command or an MCP call: the one around the folder, unless the calling session began further out. */
export function projectRepo(folder = process.cwd()): Repo {
  const around = reposAround(folder)
  const knowsCaller = (repo: Repo) => {
    const session = currentSession(repo)
    return session && readSeen(repo, session)
  }
  return (around.length > 1 ? around.find(knowsCaller) : undefined) ?? around[0] ?? requireRepo(folder)
}
