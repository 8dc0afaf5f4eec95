import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Repo } from './repo.ts'
import { NO_HOOKS, unlocatedEnv } from './run.ts'

// Git runs in a process group of its own here: a timeout that stopped only git would leave ssh waiting.

export interface NetworkTimeouts {
  /** When to give up, on the clock of `performance.now()`. Without it only silence ends the wait. */
  until?: number
  /** Someone is at the terminal and asked for this, so git may ask for a password. */
  mayPrompt?: boolean
}

export interface RemoteResult {
  ok: boolean
  timedOut: boolean
  stdout: string
  stderr: string
}

const SILENCE_MS = 20_000
const SILENCE_WHILE_TYPING_MS = 60_000
const GRACE_MS = 150
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

const UNOBTRUSIVE = [
  'gc.auto=0',
  'maintenance.auto=false',
  'fetch.writeCommitGraph=false',
  'push.pushOption=', // a push option meant for code could open a merge request
  'color.ui=false',
]

const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '', // set but empty, it also overrides core.askPass
  SSH_ASKPASS: undefined,
  SSH_ASKPASS_REQUIRE: 'never',
  DISPLAY: undefined, // an older ssh ignores the line above
  GCM_INTERACTIVE: 'never',
}

export const timeLeft = ({ until }: NetworkTimeouts): number =>
  until === undefined ? Number.POSITIVE_INFINITY : Math.max(0, until - performance.now())

function signalAll(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/T', '/F', '/PID', String(child.pid)])
    else process.kill(-child.pid, signal)
  } catch {
    child.kill(signal) // the child has no process group of its own
  }
}

/** Runs a git command that uses the network. Whatever it started is gone when its time is up. */
export async function runRemote(
  repo: Repo,
  args: readonly string[],
  timeouts: NetworkTimeouts,
  input = '',
): Promise<RemoteResult> {
  const { mayPrompt } = timeouts
  const settings = mayPrompt ? UNOBTRUSIVE : [...UNOBTRUSIVE, 'credential.interactive=false', 'push.gpgSign=false']
  const child = spawn('git', [...NO_HOOKS, ...settings.flatMap((pair) => ['-c', pair]), ...args], {
    cwd: repo.root,
    env: { ...unlocatedEnv(), LC_ALL: 'C', ...(mayPrompt ? {} : NO_PROMPTS) },
    // A detached process has no controlling terminal, so ssh cannot prompt.
    detached: !mayPrompt && process.platform !== 'win32',
    windowsHide: true,
  })
  const output = { stdout: '', stderr: '' }
  const closed = new Promise((done) => child.once('close', done))
  const passOn = (signal: NodeJS.Signals) => {
    signalAll(child, signal)
    process.kill(process.pid, signal)
  }
  for (const signal of ENDING_SIGNALS) process.once(signal, passOn)

  let timer: NodeJS.Timeout | undefined
  const ending = await new Promise<number | null | 'timed out'>((end) => {
    const wait = () => {
      clearTimeout(timer)
      const silence = mayPrompt ? SILENCE_WHILE_TYPING_MS : SILENCE_MS
      timer = setTimeout(end, Math.min(silence, timeLeft(timeouts)), 'timed out')
    }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output[name] += text
        wait()
      })
    }
    child.once('exit', end).once('error', (error) => {
      output.stderr += error.message
      end(null)
    })
    child.stdin.on('error', () => {}).end(input)
    wait()
  })

  const timedOut = ending === 'timed out'
  // SIGTERM lets git remove its lock files. A shared ssh connection may hold the pipes open long after git has gone.
  if (timedOut) signalAll(child, 'SIGTERM')
  await Promise.race([closed, sleep(GRACE_MS)])
  if (timedOut) signalAll(child, 'SIGKILL')
  for (const stream of [child.stdout, child.stderr]) stream.destroy()
  clearTimeout(timer)
  for (const signal of ENDING_SIGNALS) process.off(signal, passOn)
  return { ok: ending === 0, timedOut, ...output }
}
