import type { Rule, Settled } from './rule.ts'

/** A row of `baton rules --json`. */
export interface ListedRule {
  id: string
  text: string
  state: 'standing' | 'suggested' | 'reversed' | 'dismissed'
  /** The names of the sessions in which it was asked for. */
  sessions: string[]
  /** Their users' own sentences, the most telling first. */
  quotes: string[]
  /** For a suggestion, `personal` means that it can only become one person's rule. */
  scope: 'team' | 'personal'
  paths: string[]
  /** Who made a standing rule, or proposed a suggested one. */
  author?: string
  /** Where an agent had noted it for itself. */
  source?: { agent: string; file: string }
  /** The ids of the standing rules that accepting it ends. */
  replaces: string[]
}

/** A row of the list, with what a verdict on it needs. */
export interface Candidate {
  row: ListedRule
  /** Set for what is already a rule, or a teammate's proposal. */
  rule?: Rule
  settles: Settled
}

export const MAX_QUOTES = 3
