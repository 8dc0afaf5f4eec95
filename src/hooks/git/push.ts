import { readRefs } from '../../git/refs.ts'
import { remoteNames, usualRemote } from '../../git/remote.ts'
import type { Repo } from '../../git/repo.ts'
import { setting } from '../../git/settings.ts'
import { remotesFor } from '../../git/work/branch.ts'
import type { Clone } from '../../memory/clone.ts'
import { localPath } from '../../memory/local.ts'
import { MEMORY_REF } from '../../memory/paths.ts'
import { sharedRemote } from '../../memory/remote.ts'
import { isBranchOnForge } from '../../memory/sync/first-branch.ts'
import { sync } from '../../memory/sync/sync.ts'
import { awaitWorker } from '../../queue/await-worker.ts'
import { enqueue } from '../../queue/enqueue.ts'
import type { GitEvent } from '../../queue/git-event.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { noteCaptured, recentSources } from '../../sessions/captured-marks.ts'
import { logProblem } from '../../sessions/problems.ts'
import { findSources, isPending } from '../../sessions/sources.ts'
import { readSince } from '../../sessions/watching.ts'
import { readText, writeAtomically, writtenAt } from '../../util/files.ts'
import { openClone } from '../../worker/open-clone.ts'

const CAPTURE_DEADLINE_MS = 8000
const SYNC_DEADLINE_MS = 8000
const MAX_UNSEEN = 20
const SAME_PUSH_MS = 5000

interface Push {
  /** As it was typed: a name or a URL. */
  remote: string
  /** What git gave the hook. */
  input: string
  event: GitEvent
}

/** Whether this is where the code usually goes. A push to a fork, a mirror or a deployment does not share the memory. */
function isOwnRemote(clone: Clone, remote: string, branch: string | undefined): boolean {
  const { settings } = clone
  const usual = usualRemote(settings)
  const own = usual
    ? [usual, sharedRemote(clone), setting(settings, 'remote.pushdefault'), remotesFor(settings, branch).pushed]
    : remoteNames(settings)
  return own.some((name) => name && (name === remote || setting(settings, `remote.${name}.url`) === remote))
}

/** Whether the user's push moves the memory too, as `--mirror` does. Syncing first would make that push fail. */
const carriesMemory = ({ config }: Clone, input: string) =>
  input.split(/\s+/).some((word) => word === MEMORY_REF || word === config['memory.remote_ref'])

/** A forge makes the first branch that it gets the default one, and this hook runs before the code is sent. */
function wouldBeFirstBranch(clone: Clone, { remote, input }: Push): boolean {
  if (remote !== sharedRemote(clone) || !isBranchOnForge(clone)) return false
  const isAllNew =
    input !== '' &&
    input
      .trim()
      .split('\n')
      .every((update) => / 0+$/.test(update))
  return isAllNew && readRefs(clone.repo, [`refs/remotes/${remote}`]).size === 0
}

function defer(repo: Repo, event: GitEvent): void {
  enqueue(repo, event)
  wakeWorker(repo)
}

async function capturePending(repo: Repo, event: GitEvent): Promise<boolean> {
  const asOf = new Date()
  const unseen = await findSources(repo, { since: readSince(repo) ?? asOf.getTime() })
  const all = [...recentSources(repo), ...unseen.slice(0, MAX_UNSEEN)]
  const sources = [...new Map(all.map((source) => [source.path, source])).values()]
  for (const { agent, id, path } of sources.filter((source) => isPending(repo, source))) {
    enqueue(repo, { kind: 'session', session: { agent, id }, transcript: path, capture: 'push' })
  }
  enqueue(repo, event)
  const isDone = await awaitWorker(repo, CAPTURE_DEADLINE_MS)
  if (isDone) noteCaptured(repo, sources, asOf)
  return isDone
}

/** Captures what is pending and syncs, each under a deadline. `line` is for the user. */
async function share(clone: Clone, event: GitEvent): Promise<{ line?: string; isComplete: boolean }> {
  const { repo } = clone
  const isCaptured = await capturePending(repo, event)
  const { status, line, changed, sent, unpurged } = await sync(clone, { deadlineMs: SYNC_DEADLINE_MS })
  // The notes must be rendered again, and the worker does that after any job.
  if (changed) defer(repo, event)
  if (status === 'failed') logProblem(repo, 'git pre-push', line, 'push')
  if (status === 'synced' && !isCaptured) {
    const rest = `${sent > 0 ? `${line} More` : 'New memory'} is still queued`
    return { line: `${rest}, and goes with the next push or \`baton sync\`.`, isComplete: false }
  }
  const isNews = status === 'failed' || sent > 0 || unpurged.length > 0
  return { line: isNews ? line : undefined, isComplete: status !== 'failed' }
}

/** For the pre-push hook. Returns a line for the user. */
export async function beforePush(repo: Repo, push: Push): Promise<string | undefined> {
  const { remote, input, event } = push
  const clone = await openClone(repo)
  const isOccasion = sharedRemote(clone) && isOwnRemote(clone, remote, event.branch) && !carriesMemory(clone, input)
  if (!isOccasion) return void defer(repo, event)
  if (wouldBeFirstBranch(clone, push)) {
    defer(repo, event)
    return `The memory goes with the next push or \`baton sync\`, so that it does not become the default branch of ${remote}.`
  }
  return (await share(clone, event)).line
}

interface PushedBranch {
  /** The remote-tracking ref that git has just set. */
  trackingRef: string
  gitPid: string
  event: GitEvent
}

/** For the reference-transaction hook, which git runs once for each branch that it has pushed. Returns a line for the user. */
export async function afterPush(repo: Repo, { trackingRef, gitPid, event }: PushedBranch): Promise<string | undefined> {
  const clone = await openClone(repo)
  const remote = remoteNames(clone.settings).find((name) => trackingRef.startsWith(`refs/remotes/${name}/`))
  // After one branch has waited in vain, the other branches of the same push do not wait again.
  const gaveUp = localPath(repo, 'push-gave-up')
  const hasGivenUp = readText(gaveUp) === gitPid && Math.abs(Date.now() - (writtenAt(gaveUp) ?? 0)) < SAME_PUSH_MS
  const isOccasion = !hasGivenUp && remote && sharedRemote(clone) && isOwnRemote(clone, remote, event.branch)
  if (!isOccasion) defer(repo, event)
  const shared = isOccasion ? await share(clone, event) : undefined
  if (hasGivenUp || shared?.isComplete === false) writeAtomically(gaveUp, gitPid)
  return shared?.line
}
