import { renameSync, rmSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import type { AuditEvent } from '../memory/event.ts'
import { localPath } from '../memory/local.ts'
import { listFolder, makeFolder, readJson, readText, writeAtomically, writtenAt } from '../util/files.ts'
import { parseJson } from '../util/text.ts'
import { isWhole, parseHookJob } from './git-event.ts'
import { Job } from './job.ts'

/** The jobs in the queue, and those set aside because they kept failing. */

const MAX_FAILURES = 10
const BEING_WRITTEN_MS = 10_000

const filesIn = (repo: Repo, folder: 'queue' | 'failed') =>
  listFolder(localPath(repo, folder)).filter((name) => !name.startsWith('tmp_'))

/** The time is in the file's name, except for a git hook's job, where the file's modification time is used. */
const queuedAt = (repo: Repo, file: string) =>
  Number.parseInt(file, 10) || (writtenAt(localPath(repo, 'queue', file)) ?? 0)

const isBeingWritten = (repo: Repo, file: string, at: number) =>
  file.startsWith('git-') &&
  Math.abs(Date.now() - at) < BEING_WRITTEN_MS &&
  !isWhole(readText(localPath(repo, 'queue', file)) ?? '')

/** Oldest first. */
export const queuedFiles = (repo: Repo): string[] =>
  filesIn(repo, 'queue')
    .map((file) => ({ file, at: queuedAt(repo, file) }))
    .filter(({ file, at }) => !isBeingWritten(repo, file, at))
    .sort((a, b) => a.at - b.at)
    .map(({ file }) => file)

export const failedFiles = (repo: Repo): string[] => filesIn(repo, 'failed')

/** `gone` means that another process has finished it. */
export function readJob(repo: Repo, file: string): Job | 'gone' | 'damaged' {
  const text = readText(localPath(repo, 'queue', file))
  if (text === undefined) return 'gone'
  return Job.safeParse(parseJson(text) ?? parseHookJob(text, file, queuedAt(repo, file))).data ?? 'damaged'
}

/** With `kind`, other jobs are not parsed, so a hook usually need not load the parser. */
export const queuedJobs = (repo: Repo, kind?: 'record'): Job[] =>
  queuedFiles(repo)
    .filter((file) => !kind || readText(localPath(repo, 'queue', file))?.includes(`"kind":"${kind}"`))
    .map((file) => readJob(repo, file))
    .filter((job) => typeof job === 'object')

export function finishJob(repo: Repo, file: string): void {
  rmSync(localPath(repo, 'queue', file), { force: true })
}

export function setAside(repo: Repo, file: string): void {
  makeFolder(localPath(repo, 'failed'))
  renameSync(localPath(repo, 'queue', file), localPath(repo, 'failed', file))
}

/** What someone recorded is never set aside, since reads show it from the queue. */
export function countFailure(repo: Repo, file: string, job: Job): void {
  const failures = (job.failures ?? 0) + 1
  if (failures >= MAX_FAILURES && job.kind !== 'record') setAside(repo, file)
  else writeAtomically(localPath(repo, 'queue', file), JSON.stringify({ ...job, failures }), { durable: true })
}

/** Queues again the jobs that were set aside, and deletes those that cannot be read. */
export function requeueFailed(repo: Repo): void {
  for (const file of failedFiles(repo)) {
    const job = Job.safeParse(readJson(localPath(repo, 'failed', file))).data
    if (job) writeAtomically(localPath(repo, 'queue', file), JSON.stringify({ ...job, failures: 0 }), { durable: true })
    rmSync(localPath(repo, 'failed', file), { force: true })
  }
}

/** What was recorded and still waits for its commit, as for a signer. Reads show it, after all that is stored. */
export const queuedEvents = (repo: Repo): AuditEvent[] =>
  queuedJobs(repo, 'record')
    .flatMap((job) => (job.kind === 'record' ? job.events : []))
    .map((event) => ({ ...event, clock: Number.MAX_SAFE_INTEGER }))
