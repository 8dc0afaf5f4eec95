import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Complete, ModelError, NO_TOKENS } from '../../conversation/completion.ts'
import { findRepo } from '../../git/repo.ts'
import { unlocatedEnv } from '../../git/run.ts'
import type { Summariser } from '../../harness/harness.ts'
import { messageOf } from '../../util/errors.ts'
import { writeAtomically } from '../../util/files.ts'
import { withoutShim } from '../../util/programs.ts'

/** Runs an agent's own program as a bare model, and leaves nothing of it behind. */

// The watchdog acts when its stdin closes. That happens when the call ends, and also when Baton is killed, which no
// handler in Baton could catch.
const WATCHDOG = `
let pid = ''
process.stdin.on('data', (data) => { pid += data }).on('close', () => {
  try {
    if (pid && process.platform === 'win32') require('child_process').spawnSync('taskkill', ['/T', '/F', '/PID', pid])
    else if (pid) process.kill(-pid, 'SIGKILL')
  } catch {}
  require('fs').rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 })
})`

const MAX_OUTPUT = 4_000_000
const DETACHED = { detached: true, windowsHide: true }

function scratchFolder(): string {
  const base = [tmpdir(), homedir()].find((folder) => !findRepo(folder)) ?? tmpdir()
  return mkdtempSync(join(base, 'baton-model-'))
}

interface Output {
  stdout: string
  stderr: string
}

function outputOf(child: ChildProcessWithoutNullStreams, timeoutSeconds: number): Promise<Output> {
  const output = { stdout: '', stderr: '' }
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new ModelError(`it gave no answer in ${timeoutSeconds} s`))
    AbortSignal.timeout(timeoutSeconds * 1000).addEventListener('abort', giveUp)
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (data: string) => {
        if (output[name].length > MAX_OUTPUT) reject(new ModelError(`it printed over ${MAX_OUTPUT} characters`))
        else output[name] += data
      })
    }
    child.on('close', () => resolve(output))
    child.on('error', (error) =>
      reject(new ModelError(`${child.spawnfile} did not start: ${messageOf(error)}`, NO_TOKENS)),
    )
  })
}

export function isolatedProgram(summariser: Summariser, model: string, timeoutSeconds: number): Complete {
  return async (prompt) => {
    const env = unlocatedEnv()
    const scratch = scratchFolder()
    const watchdog = spawn(process.execPath, ['-e', WATCHDOG, scratch], {
      ...DETACHED,
      env: { PATH: process.env.PATH },
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    await once(watchdog, 'spawn')
    const watchdogDone = once(watchdog, 'exit')
    watchdog.stdin.on('error', () => {})
    let child: ChildProcessWithoutNullStreams | undefined
    try {
      const command = summariser.command(prompt, model, scratch, env)
      const { program, args, files = {}, folder: cwd = join(scratch, 'empty') } = command
      mkdirSync(cwd, { recursive: true })
      for (const [path, content] of Object.entries(files)) writeAtomically(path, content)
      child = spawn(...withoutShim(program, args), {
        ...DETACHED,
        cwd,
        env: { ...env, ...command.env, PWD: cwd, BATON_DISABLE: '1' },
      })
      watchdog.stdin.write(String(child.pid ?? ''))
      // The program's children may outlive it and hold its output open, so the watchdog is told to kill them.
      child.on('exit', () => watchdog.stdin.end())
      child.stdin.on('error', () => {}).end(prompt.text)

      const { stdout, stderr } = await outputOf(child, timeoutSeconds)
      const completion = summariser.completionOf(stdout)
      if (completion) return completion
      const status = child.exitCode ?? child.signalCode
      throw new ModelError(`${program} ended (${status}) with no answer: ${(stderr || stdout).trim().slice(-300)}`)
    } finally {
      watchdog.stdin.end()
      await watchdogDone
      child?.kill('SIGKILL')
      for (const stream of child?.stdio ?? []) stream?.destroy()
      await summariser.tidy?.(env)
    }
  }
}
