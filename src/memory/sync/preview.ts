import { subjectsOf } from '../../git/history.ts'
import { diffTrees } from '../../git/read-objects.ts'
import { pushUrls } from '../../git/remote.ts'
import { oneLine } from '../../util/text.ts'
import type { Clone } from '../clone.ts'
import { pendingPurges } from '../forget/pending.ts'
import { readMemory, type Tips } from '../intake.ts'
import { memoryRemote, sharedRemote } from '../remote.ts'

/** What a sync would do. */
export interface SyncPlan {
  remote: string
  urls: string[]
  ref: string
  sharing: boolean
  /** Subjects of commits, oldest first. */
  incoming: string[]
  outgoing: string[]
  /** The files that would be new or changed on the remote. */
  files: string[]
  /** Ids of confirmed purges, for which the remote's history would be replaced. */
  purges: string[]
}

/** From the tips as last fetched. It moves no ref. */
export async function planSync(clone: Clone, { ours, theirs }: Tips): Promise<SyncPlan> {
  const { repo } = clone
  const remote = memoryRemote(clone)
  const sharing = sharedRemote(clone) !== undefined
  const beyond = (tip?: string, except?: string) => (tip ? subjectsOf(repo, tip, except).map(oneLine) : [])
  const merged = await readMemory(clone, { readOnly: true })
  const changed = () =>
    theirs && merged.tip
      ? (diffTrees(repo, theirs, merged.tip) ?? []).flatMap(({ path, after }) => (after ? path : []))
      : [...merged.list('.').keys()]
  return {
    remote,
    urls: pushUrls(repo, remote),
    ref: clone.config['memory.remote_ref'],
    sharing,
    incoming: merged.tip === ours ? [] : beyond(theirs, ours),
    outgoing: sharing ? beyond(ours, theirs) : [],
    files: sharing ? changed().map(oneLine) : [],
    purges: sharing ? pendingPurges(repo, 'push').map(({ id }) => id) : [],
  }
}
