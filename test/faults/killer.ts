import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLI, until } from '../support/sandbox.ts'

/** What the process may take away with it as it exits. */
function unlessGone(task, otherwise = undefined) {
  try {
    return task()
  } catch {
    return otherwise
  }
}

/** Undefined once it is dead. */
function parentOf(pid) {
  const [state, parent] = unlessGone(
    () => fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' '),
    'Z',
  )
  return state === 'Z' ? undefined : Number(parent)
}

/** Stops the descendants of these stopped processes, so that none can start another, and returns them all. */
function freeze(tree) {
  const everyone = unlessGone(() => fs.readdirSync('/proc').map(Number).filter(Boolean), [])
  const children = everyone.filter((pid) => !tree.includes(pid) && tree.includes(parentOf(pid)))
  for (const child of children) unlessGone(() => process.kill(child, 'SIGSTOP'))
  return children.length > 0 ? freeze([...tree, ...children]) : tree
}

/** A fetch, a push and a worker each lead a group of their own. Where there is no /proc, they are not found. */
async function killTree(pid) {
  unlessGone(() => process.kill(-pid, 'SIGSTOP'))
  const tree = freeze([pid])
  for (const target of tree.flatMap((each) => [-each, each])) unlessGone(() => process.kill(target, 'SIGKILL'))
  await until(() => tree.every((each) => parentOf(each) === undefined), 'the killed processes')
}

/** Runs Baton and kills it after the delay. `killed` is true only if the signal is what ended it. */
export async function runAndKill(place, args, delayMs = undefined) {
  const started = performance.now()
  const { child, done } = place.start(process.execPath, [CLI, ...args], { detached: true, stdio: 'pipe' })
  if (delayMs !== undefined) {
    await Promise.race([done, sleep(delayMs)])
    if (child.exitCode === null) await killTree(child.pid)
  }
  const result = await done
  return { ...result, killed: child.signalCode === 'SIGKILL', tookMs: performance.now() - started }
}
