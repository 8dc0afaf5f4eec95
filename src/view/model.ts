/** What the page is given. Both sides import this file, so it uses neither Node nor the DOM. */

export const KINDS = ['session', 'decision', 'commit', 'stage', 'handover', 'note'] as const
export type Kind = (typeof KINDS)[number]

/** One row of the timeline. */
export interface Entry {
  kind: Kind
  /** A session's name, a commit's id or an event's id. */
  id: string
  /** ISO, in UTC. */
  time: string
  author: string
  agent?: string
  branch?: string
  text: string
  why?: string
  /** A word on what it is or how it stands, such as `inferred`. */
  tags?: string[]
  /** The ids of other entries that it belongs to or replaces. The page also follows them backwards. */
  related?: string[]
  workflow?: string
}

/** The bulk of a session, which is unpacked only when it is opened or searched. */
export interface SessionDetail {
  endedAt: string
  distiller: string
  tokens?: { input: number; output: number }
  files: string[]
  sections: [heading: string, items: string[]][]
}

/** Details by session name. */
export type Pack = Record<string, SessionDetail>

export interface WorkflowStage {
  number: string
  slug: string
  phase: string
  state: string
  stale: boolean
}

export interface Workflow {
  id: string
  description: string
  scope: string
  status: string
  current?: string
  /** Those that are planned, were worked on or took part in a jump. */
  stages: WorkflowStage[]
  /** With no `from`, the workflow had finished. */
  jumps: { from?: string; to: string }[]
  warnings: string[]
  history: { type: string; time: string; author: string; agent?: string; text: string }[]
}

export interface History {
  repository: string
  writtenAt: string
  /** Newest first. */
  entries: Entry[]
  workflows: Workflow[]
  /** The names of the sessions in each pack. */
  packs: string[][]
}

export const HISTORY_ELEMENT = 'history'
export const packElement = (number: number): string => `pack-${number}`
