import { oneLine } from './text.ts'

const pending = new Set<string>()

/** Notes something that was skipped. Whoever started the work reports it: a command on stderr, a hook in the log. */
export function addWarning(text: string): void {
  pending.add(oneLine(text))
}

export function takeWarnings(): string[] {
  const taken = [...pending]
  pending.clear()
  return taken
}
