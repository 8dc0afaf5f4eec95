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
  /** What a subagent handed back to the main agent. The user may never have seen it. */
  | { kind: 'report'; text: string }
  | { kind: 'plan'; text: string }
  /** The whole list as it then stood. */
  | { kind: 'todos'; todos: Todo[] }
  /**
   * The path is absolute where the transcript allows, and `at` is an ISO time. The lists hold fingerprints of lines,
   * and are missing where empty. If the transcript lacks a file's earlier text, all that was written counts as added.
   */
  | { kind: 'edit'; path: string; at?: string; added?: number[]; removed?: number[]; short?: number[] }
  /** Weaker evidence: a shell command probably changed this file, or something in this folder. */
  | { kind: 'shell-edit'; path: string; at?: string }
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
  /** The model that the main agent used last, in the agent's own name for it. */
  model?: string
  /**
   * Set where the transcript shows that no person was at the prompt. A script or an SDK ran a `headless` session.
   * An `internal` one was started by an agent for itself, as a subagent or to review an approval.
   */
  automation?: 'headless' | 'internal'
  /** Source records read. It only grows as the transcript does, so the fuller of two copies is known. */
  records: number
  /** Records that were damaged, too long, or not in a shape that this version knows. */
  unreadable: number
  usage?: Usage
  turns: Turn[]
}
