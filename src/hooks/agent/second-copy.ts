import { appendFileSync, statSync } from 'node:fs'
import { fingerprintOf } from '../../conversation/fingerprint.ts'
import type { Repo } from '../../git/repo.ts'
import type { HookEvent, HookInput, Origin } from '../../harness/harness.ts'
import { peek } from '../../harness/shared/peek.ts'
import { localPath } from '../../memory/local.ts'
import { sessionKey } from '../../sessions/session-ref.ts'
import { makeFolder } from '../../util/files.ts'

/**
 * A hook that is installed in two places is run twice for one event, often at the same moment. Which copies will run
 * cannot be known in advance, since an agent skips some in silence. So each call appends a line to a log, and the first acts.
 */

/** An agent may run the copies one after another, and gives each up to 15 seconds. */
const SAME_EVENT_MS = 30_000
const TAIL_BYTES = 16 * 1024

export interface Arrival {
  origin: string
  time: number
}

/**
 * Whether the last of these calls, which all had the same input, only repeats an earlier one.
 * One origin calls once for each event, so its second call is a new event.
 */
export function repeatsAnother(arrivals: readonly Arrival[]): boolean {
  const events: { time: number; origins: string[] }[] = []
  let isRepeat = false
  for (const { origin, time } of arrivals) {
    const same = events.find((event) => Math.abs(time - event.time) < SAME_EVENT_MS && !event.origins.includes(origin))
    if (same) same.origins.push(origin)
    else events.push({ time, origins: [origin] })
    isRepeat = same !== undefined
  }
  return isRepeat
}

interface Call {
  agent: string
  event: HookEvent
  input: HookInput
  origin: Origin | undefined
}

/** False if the log cannot be written: acting twice does less harm than not acting. */
export function isSecondCopy(repo: Repo, { agent, event, input, origin }: Call): boolean {
  const path = localPath(repo, 'calls', sessionKey({ agent, id: input.sessionId ?? '' }))
  // Only a prompt's length counts, so that the log holds nothing that was made from the user's words.
  const key = fingerprintOf(
    JSON.stringify([agent, event, input.source, input.subagent, input.files, input.prompt?.length]),
  )
  const ofThisCopy = `${key} ${origin ?? 'unnamed'} `
  const line = `${ofThisCopy}${Date.now()} ${process.pid}`
  try {
    makeFolder(localPath(repo, 'calls'))
    appendFileSync(path, `${line}\n`)
    const lines = peek(path, TAIL_BYTES, Math.max(0, statSync(path).size - TAIL_BYTES)).split('\n')
    const arrivals = lines.slice(0, lines.lastIndexOf(line) + 1).filter((each) => each.startsWith(`${key} `))
    // There is mostly one copy, and pairing off all its calls in a long session would take milliseconds.
    if (arrivals.every((each) => each.startsWith(ofThisCopy))) return false
    return repeatsAnother(
      arrivals.map((each) => each.split(' ')).map(([, from = '', time]) => ({ origin: from, time: Number(time) })),
    )
  } catch {
    return false
  }
}
