import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import { withoutShim } from '../util/programs.ts'

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const
const KEYBOARD: readonly string[] = ['SIGINT', 'SIGQUIT']

/** Runs a program on this terminal and returns its exit code as a shell would. This process outlives its signals. */
export async function runInForeground(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(...withoutShim(program, args), { stdio: 'inherit', env })
  const forward = (signal: NodeJS.Signals) => {
    // The terminal has sent it to the program too, and an agent quits on a second Ctrl-C.
    if (!(process.stdin.isTTY && KEYBOARD.includes(signal))) child.kill(signal)
  }
  for (const signal of SIGNALS) process.on(signal, forward)
  try {
    return await new Promise((resolve, reject) => {
      child.once('error', reject)
      child.once('exit', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)))
    })
  } finally {
    for (const signal of SIGNALS) process.off(signal, forward)
  }
}
