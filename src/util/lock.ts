import { utimesSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { codeOf } from './errors.ts'
import { makeFolder, readText, removeFile, writtenAt } from './files.ts'

// These locks only save work: correctness rests on compare-and-swap. They go by process id, not by a heartbeat,
// because the holder blocks on git, and because a killed holder should cost no wait.

const ABANDONED_MS = 10 * 60_000
const BEING_WRITTEN_MS = 2000

export function isRunning(pid: number): boolean {
  if (!(pid > 0)) return false
  try {
    process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
  // A killed process still answers until its parent collects it, which in a container may be never.
  try {
    return !/\) Z /.test(readText(`/proc/${pid}/stat`) ?? '')
  } catch {
    return false
  }
}

export function isLocked(path: string): boolean {
  const holder = readText(path)
  const age = Math.abs(Date.now() - (writtenAt(path) ?? 0))
  if (holder === undefined) return false
  return holder === '' ? age < BEING_WRITTEN_MS : age < ABANDONED_MS && isRunning(Number(holder))
}

interface Lock {
  /** Shows that a long task is still alive. */
  renew(): void
  release(): void
}

export function tryLock(path: string): Lock | undefined {
  makeFolder(dirname(path))
  const isMine = () => readText(path) === String(process.pid)
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      writeFileSync(path, String(process.pid), { flag: 'wx' })
      return {
        renew: () => isMine() && utimesSync(path, new Date(), new Date()),
        release: () => isMine() && removeFile(path),
      }
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error
      if (isLocked(path)) return undefined
      removeFile(path)
    }
  }
  return undefined
}

/** Runs the task with the lock, or without it if the lock is not free in time. */
export async function withLock<T>(path: string, maxWaitMs: number, task: () => Promise<T>): Promise<T> {
  // `performance.now` would load several of Node's modules into every hook.
  const deadline = process.uptime() + maxWaitMs / 1000
  let lock = tryLock(path)
  while (!lock && process.uptime() < deadline) {
    await sleep(10 + Math.random() * 60)
    lock = tryLock(path)
  }
  try {
    return await task()
  } finally {
    lock?.release()
  }
}
