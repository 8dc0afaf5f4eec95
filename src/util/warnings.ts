import { oneLine } from './text.ts'

let pending = new Set<string>()
let listener: ((text: string) => void) | undefined

/** Notes something that was skipped. Whoever started the work reports it: a command on stderr, a hook in the log. */
export function addWarning(text: string): void {
  pending.add(oneLine(text))
  listener?.(text)
}

/** Tells `listen` of each warning that the task raises, unless an inner call listens. They are reported as usual. */
export async function listeningForWarnings<T>(listen: (text: string) => void, task: () => Promise<T>): Promise<T> {
  const outer = listener
  listener = listen
  try {
    return await task()
  } finally {
    listener = outer
  }
}

export function takeWarnings(): string[] {
  const taken = [...pending]
  pending.clear()
  return taken
}

/** Runs the task and returns the warnings that it raised, which are then not reported. */
export function warningsDuring(task: () => void): string[] {
  const outer = pending
  pending = new Set()
  try {
    task()
    return [...pending]
  } finally {
    pending = outer
  }
}
