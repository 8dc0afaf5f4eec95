/** What the page is given. Both sides import this file, so it uses neither Node nor the DOM. */

export const KINDS = ['session', 'decision', 'commit', 'stage', 'handover', 'note'] as const
export type Kind = (typeof KINDS)[number]

export interface Standing {
  label: string
  /** A sentence that explains the label. */
  meaning: string
  holds: boolean
  /** The decision that superseded it. */
  by?: string
}

/** One row of the timeline. */
export interface Entry {
  kind: Kind
  /** A session's name, a commit's id or an event's id. */
  id: string
  /** ISO, in UTC. */
  time: string
  /** When a session ended. */
  until?: string
  author: string
  agent?: string
  branch?: string
  text: string
  why?: string
  /** A word on what it is, such as `inferred`. */
  tags?: string[]
  /** A decision's, where it was checked. */
  standing?: Standing
  files?: string[]
  /** The ids of other entries that it belongs to or replaces. The page also follows them backwards. */
  related?: string[]
  workflow?: string
}

/** The bulk of a session, which is unpacked only when it is opened or searched. */
export interface SessionDetail {
  distiller: string
  /** `input` includes what was `cached`. */
  tokens?: { input: number; cached: number; output: number }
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
  /** What needs attention: conflicts, overrides, and concerns that an approval passed over. */
  warnings: string[]
  /** Who decided each gate, and the last run of each check. */
  evidence: string[]
  history: { type: string; time: string; author: string; agent?: string; text: string }[]
}

/** A line of a review or of the open work. `source` is the entry that it comes from. */
export interface Line {
  text: string
  note?: string
  source?: string
}

export interface BranchReview {
  /** The branch, or for work that has landed, its commit on main. */
  id: string
  name: string
  isMerged: boolean
  time: string
  summary: string
  parts: { heading: string; lines: Line[] }[]
}

/** What is unfinished on one branch. */
export interface OpenWork {
  /** A handover or a workflow on a detached HEAD has none. */
  branch?: string
  title: string
  people: string[]
  /** When it was last worked on. */
  time: string
  /** How much of it is on main, and where its code is. */
  reach: string
  /** Handovers and gates that wait for someone. */
  waiting: Line[]
  steps: Line[]
}

/** What the first screen shows. It is small, and comes first in the file, so the page is drawn before the rest is read. */
export interface Front {
  repository: string
  writtenAt: string
  totals: { sessions: number; decisions: number; commits: number; workflows: number }
  /** The busiest first. */
  people: string[]
  agents: string[]
  rules: Entry[]
  /** What people keep asking for, and nobody has made a rule. */
  suggestions: Line[]
  /** A few of those that hold. */
  decisions: Entry[]
  open: OpenWork[]
  hasMoreOpen: boolean
  reviews: BranchReview[]
  latest: Entry[]
}

/** The rest, which is read when a tab first needs it. */
export interface History {
  /** All but the sessions and their decisions, which each month has in an element of its own. */
  entries: Entry[]
  standings: [id: string, standing: Standing][]
  workflows: Workflow[]
  /** The names of each month's sessions. */
  months: string[][]
}

/** What stands for the agent of something that a person did without one. */
export const NO_AGENT = 'no agent'

export const FRONT_ELEMENT = 'front'
export const HISTORY_ELEMENT = 'history'
export const entriesElement = (month: number): string => `entries-${month}`
export const packElement = (month: number): string => `pack-${month}`

/** With no `<` in it, no stored text can end its element. */
export const asData = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c')
