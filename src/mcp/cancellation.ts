import { setImmediate } from 'node:timers/promises'
import { MINUTE_MS } from '../util/time.ts'

const RETRY_WINDOW_MS = 5 * MINUTE_MS

/** A call blocks the process, so a cancellation may lie unread on stdin. Two turns of the event loop always read it. */
async function isCancelled(signal: AbortSignal): Promise<boolean> {
  await setImmediate()
  await setImmediate()
  return signal.aborted
}

/** The results of writes that were cancelled too late to stop. The client never saw them. */
const unseenResults = new Map<string, { text: string; at: number }>()

/** Runs a write unless it was cancelled. A retry of one that was cancelled while it ran gets that one's result. */
export async function writeOnce(request: string, signal: AbortSignal, write: () => Promise<string>): Promise<string> {
  if (await isCancelled(signal)) return 'The call was cancelled.'
  for (const [key, { at }] of unseenResults) if (performance.now() - at > RETRY_WINDOW_MS) unseenResults.delete(key)
  const text = unseenResults.get(request)?.text ?? (await write())
  unseenResults.delete(request)
  if (await isCancelled(signal)) unseenResults.set(request, { text, at: performance.now() })
  return text
}
