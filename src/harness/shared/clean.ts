import type { Entry } from '../../conversation/turn.ts'
import { clip } from '../../util/text.ts'
import type { ReadOptions } from '../harness.ts'

/** Characters kept of each kind of text, unless the whole conversation is wanted. */
export const MAX_LENGTH = { prose: 24_000, report: 8000, message: 4000, line: 1000, todo: 300 }
export const MAX_TODOS = 100

/** Keeps both ends: what is asked often follows a long paste, and a long reply ends with what comes next. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text
  const tail = text.slice(-Math.floor(limit / 3)).replace(/^[\udc00-\udfff]/, '')
  return `${clip(text, limit - tail.length - 1)}\n${tail}`
}

/** Redacts first, because a secret that was cut in two is no longer recognised. */
export function cleanText({ redact, whole }: ReadOptions, text: string, limit: number): string {
  const redacted = redact(text).trim()
  if (whole || redacted.length <= limit) return redacted
  // A slice keeps the string that it was cut from alive, so copy it.
  return Buffer.from(clipMiddle(redacted, limit)).toString()
}

export function cleanEntry(options: ReadOptions, entry: Entry): Entry {
  const clean = (text: string, limit: number) => cleanText(options, text, limit)
  switch (entry.kind) {
    case 'prompt': {
      const question = entry.question ? { question: clean(entry.question, MAX_LENGTH.line) } : {}
      return { kind: 'prompt', via: entry.via, text: clean(entry.text, MAX_LENGTH.prose), ...question }
    }
    case 'reply':
    case 'plan':
      return { kind: entry.kind, text: clean(entry.text, MAX_LENGTH.prose) }
    case 'report':
      return { kind: 'report', text: clean(entry.text, MAX_LENGTH.report) }
    case 'todos': {
      const todos = entry.todos.slice(-MAX_TODOS)
      return { kind: 'todos', todos: todos.map(({ text, status }) => ({ text: clean(text, MAX_LENGTH.todo), status })) }
    }
    case 'edit':
    case 'shell-edit':
      return { ...entry, path: clean(entry.path, MAX_LENGTH.line) }
    case 'command':
      return { ...entry, command: clean(entry.command, MAX_LENGTH.line) }
    case 'commit':
      return { ...entry, message: clean(entry.message, MAX_LENGTH.message) }
    case 'compaction':
      return entry.summary
        ? { kind: 'compaction', summary: clean(entry.summary, MAX_LENGTH.prose) }
        : { kind: 'compaction' }
  }
}

const MAX_REMEMBERED = 2000

/** Paths, todos and commands come up again and again, and redacting them is a large part of reading. */
export function remembering(redact: (text: string) => string): (text: string) => string {
  const known = new Map<string, string>()
  return (text) => {
    if (text.length > MAX_LENGTH.todo) return redact(text)
    const redacted = known.get(text) ?? redact(text)
    if (known.size >= MAX_REMEMBERED) known.clear()
    known.set(text, redacted)
    return redacted
  }
}
