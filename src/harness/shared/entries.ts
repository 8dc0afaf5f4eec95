import type { Entry, Todo } from '../../conversation/turn.ts'
import { fieldsOf, listOf, stringOf } from './fields.ts'

export const statusOf = (status: unknown): Todo['status'] =>
  status === 'completed' || status === 'done'
    ? 'done'
    : status === 'in_progress' || status === 'in-progress'
      ? 'active'
      : 'pending'

/** A list of `{ status }` objects that hold their text under `textKey`. */
export function todosEntry(items: unknown, textKey: string): Entry {
  const todos = listOf(items)
    .map(fieldsOf)
    .filter((item) => item.status !== 'cancelled')
    .map((item) => ({ text: stringOf(item[textKey]) ?? '', status: statusOf(item.status) }))
  return { kind: 'todos', todos: todos.filter((todo) => todo.text) }
}

/** What a person typed, which is a command if it opens with `/name`. */
export function promptEntry(text: string, via: 'typed' | 'queued' = 'typed'): Entry {
  return { kind: 'prompt', via: /^\s*\/[\w:-]+(\s|$)/.test(text) ? 'command' : via, text }
}
