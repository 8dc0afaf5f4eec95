import { setTimeout as sleep } from 'node:timers/promises'
import { UserError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'
import { missingObjects } from './history.ts'
import { breakLock, lockedAt } from './ref-locks.ts'
import { type NetworkTimeouts, type RemoteResult, runRemote, timeLeft } from './remote-run.ts'
import type { Repo } from './repo.ts'
import { asLines, linesOf, tryGit } from './run.ts'
import type { GitSettings } from './settings.ts'

/** The remote could not be reached, or said no. The message is one clause that names it. */
export class RemoteError extends UserError {}
/** It was reached, and a rule or hook there refused the push. */
export class PushRefused extends RemoteError {}

export const remoteNames = (settings: GitSettings): string[] =>
  [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? [])

/** The remote that the code comes from: origin, or else the one that the settings point to. Undefined if none stands out. */
export function usualRemote(settings: GitSettings): string | undefined {
  const names = remoteNames(settings)
  const preferred = ['checkout.defaultremote', 'clone.defaultremotename'].map((key) => settings.get(key)?.at(-1))
  // `git clone` sets up the first branch in the config.
  const tracked = [...settings].flatMap(([key, values]) => (/^branch\..+\.remote$/.test(key) ? values : []))
  const only = names.length === 1 ? names : []
  return ['origin', ...preferred, ...tracked, ...only].find((name) => name && names.includes(name))
}

const withoutCredentials = (text: string) => text.replace(/(:\/\/)[^/@\s]+@/g, '$1')

const urlsOf = (repo: Repo, remote: string, ...options: string[]) =>
  linesOf(withoutCredentials(tryGit(repo, ['remote', 'get-url', ...options, '--', remote]) ?? ''))

/** Where a push to this remote goes, fit to show. */
export const pushUrls = (repo: Repo, remote: string): string[] => urlsOf(repo, remote, '--push', '--all')

/** Where a fetch from it comes from. */
export const fetchUrl = (repo: Repo, remote: string): string => urlsOf(repo, remote)[0] ?? ''

const PROGRESS = /^(remote: )?((Enumerating|Counting|Compressing|Writing|Receiving|Unpacking|Resolving|Delta|Total) |$)/
const REASON_LENGTH = 200

/** The first thing that git or the remote said, which is the cause; advice follows it. */
function reasonIn(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).map((line) => line.trimEnd())
  const said = lines.find((line) => line !== 'remote:' && !PROGRESS.test(line) && !/^(warning|hint):/i.test(line))
  const reason = oneLine(withoutCredentials(said ?? 'git gave no reason')).replace(/^((remote|fatal|error): )+/, '')
  return clip(reason, REASON_LENGTH).replace(/\.$/, '')
}

const failure = (remote: string, { timedOut, stderr }: RemoteResult) =>
  new RemoteError(
    timedOut ? `${remote} did not answer in time` : `${remote} could not be reached (${reasonIn(stderr)})`,
  )

const FETCH = [
  'fetch',
  '--progress', // output shows that a long transfer is alive
  '--no-tags',
  '--no-prune',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--refmap=', // or the remote's own refspecs would move other refs too
]
const FETCH_ATTEMPTS = 5
const STALE_LOCK_MS = 2000

/**
 * Removes the ref's lock if it is old, and otherwise waits briefly. A fetch may have a deadline,
 * so it cannot wait a lock out.
 */
async function removeLockIfOld(repo: Repo, ref: string, timeouts: NetworkTimeouts): Promise<void> {
  const since = lockedAt(repo, ref)
  if (since === undefined) return
  if (Math.abs(Date.now() - since) > STALE_LOCK_MS) breakLock(repo, ref, since)
  else await sleep(Math.min(STALE_LOCK_MS / 2, timeLeft(timeouts)))
}

/** Fetches one ref and nothing else. False means that the remote has no such ref. */
export async function fetchRef(
  repo: Repo,
  remote: string,
  { from, into }: { from: string; into: string },
  timeouts: NetworkTimeouts,
): Promise<boolean> {
  for (let attempt = 1; ; attempt++) {
    const result = await runRemote(repo, [...FETCH, '--', remote, `+${from}:${into}`], timeouts)
    if (result.ok) return true
    if (/couldn't find remote ref/i.test(result.stderr)) return false
    const raced = /cannot lock ref|unable to update local ref|not our ref/.test(result.stderr)
    if (!raced || result.timedOut || attempt === FETCH_ATTEMPTS) throw failure(remote, result)
    await removeLockIfOld(repo, into, timeouts)
  }
}

export async function hasBranches(repo: Repo, remote: string, timeouts: NetworkTimeouts): Promise<boolean> {
  const result = await runRemote(repo, ['ls-remote', '--heads', '--', remote], timeouts)
  if (!result.ok) throw failure(remote, result)
  return result.stdout.trim() !== ''
}

/** Fetches what a partial clone's filter left out of this history. */
export async function fetchMissing(
  repo: Repo,
  remote: string,
  { tip, complete }: { tip: string; complete?: string },
  timeouts: NetworkTimeouts,
): Promise<void> {
  const missing = missingObjects(repo, tip, complete)
  if (missing.length === 0) return
  // If told which commits are here, the remote would take their files to be here too.
  const args = ['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH, '--no-filter', '--stdin', '--', remote]
  const result = await runRemote(repo, args, timeouts, asLines(missing))
  if (result.timedOut || missingObjects(repo, tip, complete).length > 0) throw failure(remote, result)
}

const PUSH = ['push', '--progress', '--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no']
const RACE =
  /\[rejected\]|cannot lock ref|failed to (update ref|lock)|but expected|incorrect old value|reference already exists/

/**
 * Pushes one commit to one ref. False means that someone else pushed first.
 * Only with `replacing` is it forced, and then only if the ref still is at that commit.
 */
export async function pushCommit(
  repo: Repo,
  remote: string,
  { commit, ref, replacing }: { commit: string; ref: string; replacing?: string },
  timeouts: NetworkTimeouts,
): Promise<boolean> {
  const lease = replacing ? [`--force-with-lease=${ref}:${replacing}`] : []
  const args = ['-c', `remote.${remote}.mirror=false`, ...PUSH, ...lease, '--', remote, `${commit}:${ref}`]
  const result = await runRemote(repo, args, timeouts)
  if (result.ok) return true
  if (!result.timedOut && RACE.test(result.stdout + result.stderr)) return false
  const refusal = /\[remote rejected\] \((.*)\)/.exec(result.stdout)?.[1]
  if (refusal === undefined) throw failure(remote, result)
  const explained = result.stderr.split('\n').filter((line) => line.startsWith('remote: '))
  throw new PushRefused(`${remote} refused it (${reasonIn([...explained, refusal].join('\n'))})`)
}
