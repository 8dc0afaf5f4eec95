import { oneLine } from './text.ts'

let pending = new Set<string>()

/** Notes something that was skipped. Whoever started the work reports it: a command on stderr, a hook in the log. */
export function addWarning(text: string): void {
  pending.add(oneLine(text))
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
