import { treeOf } from '../../git/history.ts'
import { NewObjects } from '../../git/new-objects.ts'
import { emptyReflog, isAncestor, readRef, swapRef } from '../../git/refs.ts'
import { PushRefused, pushCommit } from '../../git/remote.ts'
import { type NetworkTimeouts, timeLeft } from '../../git/remote-run.ts'
import type { Clone } from '../clone.ts'
import { Draft } from '../draft.ts'
import { holdsAny } from '../forget/history.ts'
import { pendingPurges, strikeOff } from '../forget/pending.ts'
import { formatTombstone, purgesBeyond, readTombstones, type Tombstone, tombstonePath } from '../forget/tombstone.ts'
import { assertWritable, formatOf } from '../format.ts'
import { memoryAt } from '../merge/advance.ts'
import { upkeepCommit } from '../merge/commit.ts'
import { MEMORY_REF } from '../paths.ts'
import { memoryRemote, trackingRef } from '../remote.ts'
import { writeDraftTree } from '../swap.ts'

export interface Pushed {
  /** This clone's tip, all of whose records the remote now has. */
  tip: string
  /** Purges that the remote's history still lacks, and the refusal if there was one. */
  unpurged?: { ids: string[]; refusal?: string }
}

/** One attempt to give the remote what this clone has. Its methods return false when another push came first. */
export class Push {
  private readonly objects: NewObjects

  constructor(
    private readonly clone: Clone,
    private readonly timeouts: NetworkTimeouts,
  ) {
    this.objects = new NewObjects(clone.repo, clone.settings)
  }

  /** Ours must already hold all that theirs does. */
  async run(ours: string, theirs: string | undefined): Promise<Pushed | false> {
    const { repo } = this.clone
    if (ours === theirs) return { tip: ours }
    const memory = memoryAt(this.clone, ours)
    assertWritable(formatOf(memory))
    if (!theirs || isAncestor(repo, theirs, ours)) return (await this.send(ours)) && { tip: ours }

    // Our history does not include their tip, because that lacks one of our purges.
    const lacking = purgesBeyond(readTombstones(memory), readTombstones(memoryAt(this.clone, theirs)))
    if (holdsAny(repo, theirs, ours, lacking)) return this.purge(ours, theirs, lacking)
    // The record never reached the remote, so its history can stay.
    const tip = await this.commit('memory: merge', ours, treeOf(repo, ours), [ours, theirs])
    return (await this.objects.publish(MEMORY_REF, tip, ours)) && (await this.send(tip)) && { tip }
  }

  private async purge(ours: string, theirs: string, lacking: Tombstone[]): Promise<Pushed | false> {
    const { repo } = this.clone
    const hidden = await this.hide(ours, theirs, lacking)
    if (!hidden) return false
    const ids = lacking.map(({ id }) => id)
    const confirmed = pendingPurges(repo, 'push').filter(({ id }) => ids.includes(id))
    if (confirmed.length === 0) return { tip: ours, unpurged: { ids } }
    try {
      return (await this.send(ours, hidden)) && { tip: ours }
    } catch (error) {
      if (!(error instanceof PushRefused)) throw error
      strikeOff(repo, 'push', confirmed)
      return { tip: ours, unpurged: { ids, refusal: error.message } }
    }
  }

  /**
   * Pushes our files on top of their history, with tombstones that claim no purge. That needs no force,
   * so the record is hidden and the team goes on sharing even where history may not be replaced.
   */
  private async hide(ours: string, theirs: string, lacking: Tombstone[]): Promise<string | false> {
    const draft = new Draft(this.clone, memoryAt(this.clone, ours))
    for (const tombstone of lacking) {
      draft.write(tombstonePath(tombstone.id), formatTombstone({ ...tombstone, purged: false }))
    }
    const tree = await writeDraftTree(this.clone, this.objects, draft)
    if (tree === treeOf(this.clone.repo, theirs)) return theirs
    const commit = await this.commit('memory: merge from a clone that has purged', ours, tree, [theirs])
    return (await this.send(commit)) && commit
  }

  private commit(subject: string, ours: string, tree: string, parents: string[]): Promise<string> {
    const clock = memoryAt(this.clone, ours).clock()
    const manner = { maxWaitMs: timeLeft(this.timeouts) }
    return upkeepCommit(this.clone, this.objects, { subject, clock, tree, parents }, manner)
  }

  private async send(commit: string, replacing?: string): Promise<boolean> {
    const { repo, config } = this.clone
    const update = { commit, ref: config['memory.remote_ref'], replacing }
    if (!(await pushCommit(repo, memoryRemote(this.clone), update, this.timeouts))) return false
    // Git moves the tracking ref only where the remote's own refspecs cover it.
    const tracking = trackingRef(this.clone)
    const tracked = readRef(repo, tracking)
    if (tracked !== commit) swapRef(repo, tracking, commit, tracked)
    if (replacing) emptyReflog(repo, tracking)
    return true
  }
}
