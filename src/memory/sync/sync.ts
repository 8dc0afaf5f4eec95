import { setTimeout as sleep } from 'node:timers/promises'
import { revList } from '../../git/history.ts'
import { PushRefused, RemoteError, remoteNames } from '../../git/remote.ts'
import { type NetworkTimeouts, timeLeft } from '../../git/remote-run.ts'
import { messageOf, UserError } from '../../util/errors.ts'
import { withLock } from '../../util/lock.ts'
import { oneLine, plural } from '../../util/text.ts'
import type { Clone } from '../clone.ts'
import { pendingPurges, strikeOff } from '../forget/pending.ts'
import { finishPurges } from '../forget/purge.ts'
import { readTips } from '../intake.ts'
import { localPath } from '../local.ts'
import { advanceTo } from '../merge/advance.ts'
import { kindOfTip, memoryRemote, sharedRemote } from '../remote.ts'
import { fetchMemory } from './fetch.ts'
import { refuseFirstBranch } from './first-branch.ts'
import { Push, type Pushed } from './push.ts'
import { msSinceFetchTry, recordFetchTry, recordSyncedTip, recordUsedRef } from './state.ts'

export interface SyncOptions {
  /** The whole of it ends within about this long. Without it, only a remote that stays silent ends the wait. */
  deadlineMs?: number
  /** Only for a command that someone typed at a terminal. */
  mayPrompt?: boolean
}

export interface SyncOutcome {
  /** `fetched`: nothing was to be pushed from here. `skipped`: the remote was not asked. `failed`: nothing is lost. */
  status: 'synced' | 'fetched' | 'skipped' | 'failed'
  remote: string
  /** Commits that came, and that went. */
  received: number
  sent: number
  /** Whether this clone's memory moved, so that what is rendered from it is out of date. */
  changed: boolean
  /** Ids that were purged here and are still in the remote's history. */
  unpurged: string[]
  /** One line to show. */
  line: string
}

const PUSH_ATTEMPTS = 25
const LOCK_MAX_WAIT_MS = 30_000
const FETCH_INTERVAL_MS = 30_000

const MAX_PAUSE = { inAttempts: 32, ms: 20_000 }

/** One clone wins each race. So the others must spread out over several times what an attempt takes, or they collide again. */
const longestPause = (attempt: number, tookMs: number) =>
  Math.min(tookMs * Math.min(2 ** (attempt - 1), MAX_PAUSE.inAttempts), MAX_PAUSE.ms)

export const timeoutsOf = ({ deadlineMs, mayPrompt }: SyncOptions): NetworkTimeouts => ({
  until: deadlineMs === undefined ? undefined : performance.now() + deadlineMs,
  mayPrompt,
})

/** One exchange with the remote. It keeps count, so that a failure can still report what came before it. */
class Exchange {
  received = 0
  sent = 0

  constructor(
    private readonly clone: Clone,
    private readonly timeouts: NetworkTimeouts,
  ) {}

  private commitsBeyond(tip: string | undefined, except: string | undefined): number {
    return tip && tip !== except ? Number(revList(this.clone.repo, ['--count', '--no-merges'], tip, except)[0]) : 0
  }

  private async merge(theirs: string, ours: string | undefined): Promise<string> {
    const tip = await advanceTo(this.clone, theirs, timeLeft(this.timeouts) / 2)
    if (tip !== ours) this.received += this.commitsBeyond(theirs, ours)
    return tip
  }

  /** Merges what an earlier fetch brought, before fetching again: the remote may have been rewound since. */
  async catchUp(): Promise<void> {
    const { ours, theirs } = readTips(this.clone)
    if (theirs && theirs !== ours && kindOfTip(this.clone, theirs, ours) === 'memory') await this.merge(theirs, ours)
  }

  async pull() {
    const { ours, theirs } = await fetchMemory(this.clone, this.timeouts)
    return { ours: theirs && theirs !== ours ? await this.merge(theirs, ours) : ours, theirs }
  }

  async pullAndPush(): Promise<Pushed | undefined> {
    for (let attempt = 1; attempt <= PUSH_ATTEMPTS && timeLeft(this.timeouts) > 0; attempt++) {
      const began = performance.now()
      const { ours, theirs } = await this.pull()
      if (!ours) return undefined
      if (!theirs) await refuseFirstBranch(this.clone, this.timeouts)
      const pushed = await new Push(this.clone, this.timeouts).run(ours, theirs)
      if (pushed) {
        this.sent = pushed.unpurged ? 0 : this.commitsBeyond(pushed.tip, theirs)
        return pushed
      }
      await sleep(
        Math.random() * Math.min(longestPause(attempt, performance.now() - began), timeLeft(this.timeouts) / 2),
      )
    }
    throw new RemoteError(`the memory on ${memoryRemote(this.clone)} stayed locked or kept moving`)
  }
}

function syncedLine(remote: string, { received, sent }: Exchange, pushed: Pushed | undefined): string {
  if (pushed?.unpurged) {
    const { ids, refusal } = pushed.unpurged
    const cause = refusal ? `That takes a forced push, and ${refusal}. ` : ''
    return `Synced with ${remote}, but its history still holds what was purged. ${cause}To try again: baton forget --purge ${ids[0]}`
  }
  if (!pushed) return `There is no memory yet, here or on ${remote}.`
  if (received + sent === 0) return `The memory is up to date with ${remote}.`
  return `Synced the memory with ${remote}: ${plural(received, 'commit')} received, ${sent} sent.`
}

function nextStep({ config }: Clone, error: unknown): string {
  if (error instanceof PushRefused)
    return `If a rule there forbids ${config['memory.remote_ref']}, set memory.remote_ref in .baton.yaml to a ref that it allows. Then run \`baton sync\`.`
  return (error instanceof UserError && error.hint) || 'Run `baton sync` to try again.'
}

function failedLine(clone: Clone, error: unknown, isPushing: boolean): string {
  const cause = oneLine(messageOf(error)).replace(/\.$/, '')
  return `${isPushing ? 'The memory stays queued here' : 'The memory was not fetched'}: ${cause}. ${nextStep(clone, error)}`
}

async function exchange(clone: Clone, options: SyncOptions, isPushing: boolean): Promise<SyncOutcome> {
  const { repo } = clone
  const remote = memoryRemote(clone)
  const timeouts = timeoutsOf(options)
  const state = new Exchange(clone, timeouts)
  const before = readTips(clone).ours
  const outcome = (status: SyncOutcome['status'], line: string, unpurged: string[] = []): SyncOutcome => {
    const { received, sent } = state
    return { status, remote, received, sent, changed: readTips(clone).ours !== before, unpurged, line }
  }

  async function run(): Promise<SyncOutcome> {
    await state.catchUp()
    // A purge's rewrite can take any time, so a sync with a deadline leaves it to another
    // command, and does not push until then.
    if (timeouts.until === undefined) await finishPurges(clone)
    const consented = pendingPurges(repo, 'push')
    if (!isPushing) {
      const { ours, theirs } = await state.pull()
      // Recording the synced tip lets the next pre-push hook finish without starting Node.
      if (ours && ours === theirs && sharedRemote(clone) && consented.length === 0) recordSyncedTip(repo, ours)
      const news = state.received > 0 ? `Fetched ${plural(state.received, 'commit')} of memory` : 'Nothing new to fetch'
      return outcome('fetched', theirs ? `${news} from ${remote}.` : `There is no memory on ${remote}.`)
    }
    if (pendingPurges(repo, 'rewrite').length > 0) throw new UserError('a purge is not finished')
    const pushed = await state.pullAndPush()
    strikeOff(repo, 'push', consented)
    recordSyncedTip(repo, pushed?.tip)
    recordUsedRef(clone)
    return outcome('synced', syncedLine(remote, state, pushed), pushed?.unpurged?.ids)
  }

  try {
    const done = await withLock(localPath(repo, 'sync.lock'), Math.min(LOCK_MAX_WAIT_MS, timeLeft(timeouts) / 2), run)
    // A clone that has stopped sharing has no push left to fail.
    clone.noteExchanged(isPushing || !sharedRemote(clone))
    return done
  } catch (error) {
    return outcome('failed', failedLine(clone, error, isPushing))
  }
}

function skipped(clone: Clone, line: string): SyncOutcome {
  return { status: 'skipped', remote: memoryRemote(clone), received: 0, sent: 0, changed: false, unpurged: [], line }
}

/** Fetches and merges, and pushes nothing. A failure is an outcome, not an error. */
export async function fetchAndMerge(clone: Clone, options: SyncOptions = {}): Promise<SyncOutcome> {
  const hasSource = sharedRemote(clone) || remoteNames(clone.settings).includes(memoryRemote(clone))
  return hasSource ? exchange(clone, options, false) : skipped(clone, 'There is no remote to fetch from.')
}

/** The same, at most twice a minute. */
export async function fetchIfDue(clone: Clone, options: SyncOptions = {}): Promise<SyncOutcome> {
  if (msSinceFetchTry(clone.repo) < FETCH_INTERVAL_MS) return skipped(clone, 'The memory was fetched a moment ago.')
  recordFetchTry(clone.repo)
  return fetchAndMerge(clone, options)
}

export const NOT_SHARING =
  'Nothing is pushed, because this clone does not share its memory. To share: baton init --share'

/** Fetches, merges and, in a clone that shares, pushes. A failure is an outcome, not an error. */
export async function sync(clone: Clone, options: SyncOptions = {}): Promise<SyncOutcome> {
  if (sharedRemote(clone)) return exchange(clone, options, true)
  const outcome = await fetchAndMerge(clone, options)
  return { ...outcome, line: `${outcome.line} ${NOT_SHARING}` }
}
