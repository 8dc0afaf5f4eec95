import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads'
import type { Clone } from '../memory/clone.ts'
import type { Source } from '../sessions/sources.ts'
import { type Distilled, summarise } from '../sessions/summarise.ts'
import { explain } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { type DistilTask, onSecondThread } from './second-thread.ts'

/** Distils many transcripts on two cores: this thread and a second one take them from one list. */

export interface Failure {
  source: Source
  error: string
}

export interface ThreadMessage {
  index: number
  result: Distilled | Failure
  warnings: string[]
}

/** For less, starting a thread and warming its code take longer than it saves. */
const WORTH_A_THREAD_BYTES = 16 * 1024 * 1024

export const distilOrFail = (clone: Clone, source: Source): Promise<Distilled | Failure> =>
  summarise(clone, source).catch((error) => ({ source, error: explain(error) }))

/** Takes sources from the list until none is left. */
export function* takeTurns({ sources, taken }: Pick<DistilTask, 'sources' | 'taken'>): Generator<[number, Source]> {
  for (;;) {
    const index = Atomics.add(taken, 0, 1)
    const source = sources[index]
    if (!source) return
    yield [index, source]
  }
}

const isWorthAThread = (sources: readonly Source[]) =>
  sources.length > 1 && sources.reduce((sum, { size }) => sum + size, 0) >= WORTH_A_THREAD_BYTES

/** Yields one result for each source, in about their order. */
export async function* distilAll(clone: Clone, sources: readonly Source[]): AsyncGenerator<Distilled | Failure> {
  const { port1: inbox, port2: port } = new MessageChannel()
  const task: DistilTask = {
    kind: 'distil',
    repo: clone.repo,
    sources,
    taken: new Int32Array(new SharedArrayBuffer(4)),
    port,
  }
  const threadEnded = isWorthAThread(sources) && onSecondThread(task)
  const missing = new Map(sources.entries())
  function* received(): Generator<Distilled | Failure> {
    for (let next = receiveMessageOnPort(inbox); next; next = receiveMessageOnPort(inbox)) {
      const { index, result, warnings }: ThreadMessage = next.message
      warnings.forEach(addWarning)
      missing.delete(index)
      yield result
    }
  }
  for (const [index, source] of takeTurns(task)) {
    missing.delete(index)
    yield await distilOrFail(clone, source)
    yield* received()
  }
  await threadEnded
  yield* received()
  // A thread that failed has left what it took.
  for (const source of missing.values()) yield await distilOrFail(clone, source)
}
