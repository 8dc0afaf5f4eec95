import type { Completion, Prompt } from '../conversation/completion.ts'
import type { Conversation } from '../conversation/turn.ts'
import type { ReadOwnMemory } from './shared/own-memory.ts'

export type Env = NodeJS.ProcessEnv

export const HOOK_EVENTS = ['session-start', 'prompt', 'file', 'stop', 'pre-compact', 'session-end'] as const
export type HookEvent = (typeof HOOK_EVENTS)[number]

/** A hook's payload in Baton's terms. Any field may be missing. */
export interface HookInput {
  sessionId?: string
  transcript?: string
  /** The folder that the agent is in, which may follow its `cd`. */
  cwd?: string
  /** The folder that the agent was started in, if it says so. */
  project?: string
  /** Why the session started. */
  source?: 'startup' | 'resume' | 'clear' | 'compact' | 'fork'
  /** Why it ended. `clear` is a deliberate clear; other values are the agent's own. */
  reason?: string
  /** What was just sent to the agent. It is searched for, and never stored. */
  prompt?: string
  /** The files that a tool has just read or edited: absolute, or relative to `cwd`. */
  files?: string[]
  /** Set when a subagent made the call. It has a context of its own, in its parent's session. */
  subagent?: string
  /** The prompt was made by the agent's own machinery, not by a person. */
  automated?: boolean
  /** The reply that ended the turn, which the transcript may not hold yet. */
  lastReply?: string
}

export interface HookOutput {
  /** For the model. */
  context?: string
  /** For the person. */
  notice?: string
}

/** A session found on this machine. */
export interface Transcript {
  id: string
  path: string
  /** Milliseconds since the epoch. */
  modifiedAt: number
  size: number
}

/** How far a transcript has been read. It is plain JSON, and is handed back to read only what is new. */
export interface Reading {
  conversation: Conversation
  cursor: unknown
}

export interface ReadOptions {
  /** Applied to every text before it is clipped or kept. */
  redact(text: string): string
  /** Ignored if the transcript has since been replaced. */
  previous?: Reading
  /** Keep every turn, where a very long conversation would be thinned to bound memory. */
  whole?: boolean
  /** Nothing is to be linked, so a reader may leave out the lines that edits changed. */
  skipsLines?: boolean
}

/** Whether a search of folders also takes the sessions that started below them. */
export type Depth = 'below' | 'exact'

export interface Transcripts {
  /** Whether a file that starts with this text is this agent's. */
  recognises(head: string): boolean
  read(path: string, options: ReadOptions): Promise<Reading>
  /** Sessions that started in these folders or, by default, below them. It reads as little of each as it can,
   * and may leave out those last written before `since`, which a session start passes to stay quick. */
  find(folders: readonly string[], env: Env, since?: number, depth?: Depth): Promise<Transcript[]>
  /** Where `find` looks, to tell the user. */
  searchPath(env: Env): string
  /** Ids of the sessions that a running agent has open, where the agent records that. */
  openSessions?(env: Env): string[]
}

/** `local` is for one clone, `team` is what `--team` adds to be committed, and `global` is the user's own settings. */
export type Scope = 'local' | 'team' | 'global' | 'plugin'

/** Where a hook or an MCP server was installed. Its command says so with an option, such as `--global`. */
export const ORIGINS = ['project', 'global', 'plugin'] as const
export type Origin = (typeof ORIGINS)[number]

/** One thing that `init` writes. A path is from the project's root, with forward slashes, or in `global` absolute. */
export type Installable = { path: string; purpose: string } & (
  | { kind: 'file'; content: string }
  /** Sets the key at `at` in a JSON file. */
  | { kind: 'json-key'; at: string[]; value: unknown }
  /** Adds to the array at `at` in a JSON file. */
  | { kind: 'json-item'; at: string[]; value: unknown }
  /** Appends a table to a TOML file. */
  | { kind: 'toml-table'; at: string[]; value: Record<string, unknown> }
)

/** A slash command, in no agent's format. */
export interface Skill {
  name: string
  description: string
  /** Markdown for the model. `$ARGUMENTS` stands for what the user typed after the name. */
  instructions: string
  /** The `git-baton` commands that it runs, such as `recover`, for agents that pre-approve them. */
  commands: string[]
  /** A command that reads the arguments on stdin and never fails. An agent that can puts its output first. */
  preload?: string
  /** It is used unasked, so its commands and these MCP tools are approved for good, in agents that allow that. */
  approvedTools?: string[]
}

export interface Installer {
  /** Whether the agent is on this machine or set up in this project. */
  isPresent(root: string, env: Env): boolean
  installables(scope: Exclude<Scope, 'plugin'>, skills: readonly Skill[], env: Env): Installable[]
  /** For an agent that can install Baton with its own command. */
  plugin?: {
    /** With paths from the root of Baton's own repository. */
    files(skills: readonly Skill[]): Installable[]
    isInstalled(env: Env): boolean
  }
  /** What the user must still do in the agent for the hooks of this origin, such as approving them. */
  pendingSteps(root: string, env: Env, origin: Origin): string[]
}

interface IsolatedCommand {
  program: string
  args: string[]
  /** Added to the environment. An undefined value removes the variable. */
  env?: Env
  /** To write first, by absolute path. */
  files?: Record<string, string>
  /** Where it runs, if not in a new empty folder. */
  folder?: string
}

/** The agent's program as a bare model on the user's own login: no tools, hooks, servers or saved session. */
export interface Summariser {
  /** Stands in for the default, `haiku`. */
  smallModel: string
  /** The prompt's text goes to its stdin. `scratch` is a folder for files, which is removed afterwards. */
  command(prompt: Prompt, model: string, scratch: string, env: Env): IsolatedCommand
  /** Undefined if it printed no result. A result that is a failure throws a ModelError. */
  completionOf(stdout: string): Completion | undefined
  /** Removes what a run left in the agent's own folders. */
  tidy?(env: Env): Promise<void>
}

/** All that Baton knows of one agent. Only what a hook needs is loaded up front. */
export interface Harness {
  name: string
  label: string
  /** False when it was written from documentation and never run against the real program. */
  tested: boolean
  /** The most characters of injected context that reach the model whole. */
  briefLimit: number
  /** The hook whose output reaches the model, at the start and after a compaction. */
  briefOn: { start: HookEvent; compact?: HookEvent }
  /** A brief stays in the context of a resumed session, where a second would repeat it. */
  keepsBrief?: boolean
  /** A clear is reported as a plain start, and shows only in that the same `terminal` had a session before. */
  hidesClear?: boolean
  /** Matches the transcript's record of a compaction, for an agent that may send no event after one. */
  compactionMark?: RegExp
  /** It reads the first of these files that a project has, and with `imports` those that it names with an `@`. The default is AGENTS.md. */
  instructionFiles?: { names: string[]; imports?: boolean }

  /** Undefined when the call is to be ignored, as when another agent runs this one's hooks. */
  parsePayload(event: HookEvent, payload: unknown, env: Env): HookInput | undefined
  /** What the hook prints. */
  formatOutput(event: HookEvent, output: HookOutput): string
  /** What the agent sets in its shells: `marks` only say that it is the agent's, and `ids` name the session. */
  shellVariables: { marks: string[]; ids: string[] }
  /** Names the agent's process, the same in its hooks and its shells and across a clear. */
  terminal?(env: Env): string | undefined
  /** The session that is calling an MCP tool, from the server's environment and the call's `_meta`. */
  mcpSession?(env: Env, meta: Record<string, unknown>): string | undefined
  /** The command line that starts the agent on a first prompt. */
  launch(prompt: string | undefined, passed: readonly string[]): { program: string; args: string[] }

  transcripts(): Promise<Transcripts>
  installer(): Promise<Installer>
  summariser?(): Promise<Summariser>
  ownMemory?(): Promise<ReadOwnMemory>
}
