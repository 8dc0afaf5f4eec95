import { readRefs } from '../../git/refs.ts'
import { fetchUrl, remoteNames } from '../../git/remote.ts'
import type { Clone } from '../../memory/clone.ts'
import { sharedRemote, trackingRef } from '../../memory/remote.ts'
import { UserError } from '../../util/errors.ts'
import { type PullRequest, projectAt } from './forge.ts'

/** The remote that this clone shares with, and any other that it has fetched a memory from, as after a change of mind. */
function memoryRemotes(clone: Clone): string[] {
  const remotes = remoteNames(clone.settings)
  const refs = readRefs(
    clone.repo,
    remotes.map((remote) => trackingRef(clone, remote)),
  )
  return remotes.filter((remote) => remote === sharedRemote(clone) || refs.has(trackingRef(clone, remote)))
}

function isReadableAt(url: string, { project, isPublic }: PullRequest, isOnlyRemote: boolean): boolean {
  const source = projectAt(url)
  if (source?.host === project.host) return source.path === project.path || isPublic(source.path)
  // The client found the request through this remote, so its host is an ssh alias of the forge's.
  return isOnlyRemote && source?.path === project.path && !/^https?:/i.test(url)
}

/** Refuses unless whoever can read the request can already read the memory, or the user has said that they may. */
export function requireSameAudience(clone: Clone, request: PullRequest): void {
  if (clone.config['review.allow_wider_audience']) return
  const isOnlyRemote = remoteNames(clone.settings).length === 1
  const closed = memoryRemotes(clone).find(
    (remote) => !isReadableAt(fetchUrl(clone.repo, remote), request, isOnlyRemote),
  )
  if (closed === undefined) return
  throw new UserError(
    `Nothing was posted: the memory is on the remote ${closed}, and readers of ${request.url} may have no access to that.`,
    { hint: 'If they may see it: git config baton.review.allowWiderAudience true' },
  )
}
