/** What every agent's transcript is reduced to. Tool output and thinking have no place here. */

export interface Todo {
  text: string
  status: 'pending' | 'active' | 'done'
}

export type Entry =
  | {
      kind: 'prompt'
      text: string
      /** How the user said it. A `command` is a slash command, as `/name arguments`. */
      via: 'typed' | 'queued' | 'rejection' | 'answer' | 'command'
      /** What an `answer` answered. */
      question?: string
    }
  | { kind: 'reply'; text: string }
  | { kind: 'plan'; text: string }
  /** The whole list as it then stood. */
  | { kind: 'todos'; todos: Todo[] }
  /** The path is absolute where the transcript allows. */
  | { kind: 'edit'; path: string }
  /** `failed` is missing where the outcome is unknown, as for a command that runs on in the background. */
  | { kind: 'command'; command: string; failed?: boolean }
  /** The id may be abbreviated. It is missing when git printed none. */
  | { kind: 'commit'; sha?: string; message: string }
  | { kind: 'compaction'; summary?: string }

/** One prompt and all that followed it. Every prompt opens a turn. */
export interface Turn {
  /** From 1. Numbers are never reused, so they have gaps after a rewind or in a thinned conversation. */
  number: number
  /** ISO times of the first and the last entry. */
  startedAt?: string
  endedAt?: string
  entries: Entry[]
}

/** Token counts as the agent itself reported them. */
export interface Usage {
  input: number
  output: number
  cacheRead: number
  cacheWrite: number
}

export interface Conversation {
  id?: string
  /** The folder that the session started in. */
  cwd?: string
  branch?: string
  /** The agent's own title for it. */
  title?: string
  startedAt?: string
  endedAt?: string
  forkedFrom?: string
  /** Source records read. It only grows as the transcript does, so the fuller of two copies is known. */
  records: number
  /** Records that were damaged, too long, or not in a shape that this version knows. */
  unreadable: number
  usage?: Usage
  turns: Turn[]
}
