import { readRefs } from '../../git/refs.ts'
import { remoteNames } from '../../git/remote.ts'
import type { Repo } from '../../git/repo.ts'
import { setting } from '../../git/settings.ts'
import type { Clone } from '../../memory/clone.ts'
import { MEMORY_REF } from '../../memory/paths.ts'
import { sharedRemote } from '../../memory/source.ts'
import { sync } from '../../memory/sync/sync.ts'
import { awaitWorker } from '../../queue/await-worker.ts'
import { enqueue } from '../../queue/enqueue.ts'
import type { GitEvent } from '../../queue/git-event.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { noteCaptured, recentSources } from '../../sessions/captured-marks.ts'
import { logProblem } from '../../sessions/problems.ts'
import { findSources, isPending } from '../../sessions/sources.ts'
import { readSince } from '../../sessions/watching.ts'
import { openClone } from '../../worker/open-clone.ts'

const CAPTURE_DEADLINE_MS = 8000
const SYNC_DEADLINE_MS = 8000
const MOST_UNSEEN = 20

interface Push {
  /** As it was typed: a name or a URL. */
  remote: string
  /** What git gave the hook. */
  input: string
  event: GitEvent
}

/** A push to a fork, a mirror or a deployment is no occasion to share. */
function isOwnRemote(clone: Clone, remote: string): boolean {
  const { settings } = clone
  const names = remoteNames(settings)
  const own = names.includes('origin')
    ? ['origin', sharedRemote(clone), setting(settings, 'remote.pushdefault')]
    : names
  return own.some((name) => name && (name === remote || setting(settings, `remote.${name}.url`) === remote))
}

/** Moving the remote's memory would make a push fail that is about to move it too, as `--mirror` does. */
const carriesMemory = ({ config }: Clone, input: string) =>
  input.split(/\s+/).some((word) => word === MEMORY_REF || word === config['memory.remote_ref'])

const OVER_A_NETWORK = /^(?!file:)[^/]{2,}:/

/** A forge makes the first branch that it gets the default one, and this hook runs before the code is sent. */
function wouldBeFirstBranch(clone: Clone, { remote, input }: Push): boolean {
  if (remote !== sharedRemote(clone) || !clone.config['memory.remote_ref'].startsWith('refs/heads/')) return false
  const isAllNew =
    input !== '' &&
    input
      .trim()
      .split('\n')
      .every((update) => / 0+$/.test(update))
  const isForge = OVER_A_NETWORK.test(setting(clone.settings, `remote.${remote}.url`) ?? '')
  return isAllNew && isForge && readRefs(clone.repo, [`refs/remotes/${remote}`]).size === 0
}

function defer(repo: Repo, event: GitEvent): void {
  enqueue(repo, event)
  wakeWorker(repo)
}

async function capturePending(repo: Repo, event: GitEvent): Promise<boolean> {
  const asOf = new Date()
  const unseen = await findSources(repo, { since: readSince(repo) ?? asOf.getTime() })
  const all = [...recentSources(repo), ...unseen.slice(0, MOST_UNSEEN)]
  const sources = [...new Map(all.map((source) => [source.path, source])).values()]
  for (const { agent, id, path } of sources.filter((source) => isPending(repo, source))) {
    enqueue(repo, { kind: 'session', session: { agent, id }, transcript: path, capture: 'push' })
  }
  enqueue(repo, event)
  const isDone = await awaitWorker(repo, CAPTURE_DEADLINE_MS)
  if (isDone) noteCaptured(repo, sources, asOf)
  return isDone
}

/** Captures what is pending and syncs, each under a deadline. Returns a line for the user. */
export async function beforePush(repo: Repo, push: Push): Promise<string | undefined> {
  const { remote, input, event } = push
  const clone = await openClone(repo)
  if (!sharedRemote(clone) || !isOwnRemote(clone, remote) || carriesMemory(clone, input)) return void defer(repo, event)
  if (wouldBeFirstBranch(clone, push)) {
    defer(repo, event)
    return `The memory goes with the next push or \`baton sync\`, so that it does not become the default branch of ${remote}.`
  }
  const isCaptured = await capturePending(repo, event)
  const { status, line, changed, sent, unpurged } = await sync(clone, { deadlineMs: SYNC_DEADLINE_MS })
  // Any job makes the worker render the notes afterwards, even one that is about to exit.
  if (changed) defer(repo, event)
  if (status === 'failed') logProblem(repo, 'git pre-push', line)
  if (status === 'synced' && !isCaptured)
    return `${sent > 0 ? `${line} More` : 'New memory'} is still queued, and goes with the next push or \`baton sync\`.`
  return status === 'failed' || sent > 0 || unpurged.length > 0 ? line : undefined
}
