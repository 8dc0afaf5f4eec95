import type { Conversation, Turn } from '../../conversation/turn.ts'
import { ownTurns } from '../content.ts'
import { type Speech, speechesOf } from './candidates.ts'
import { type Centrality, centralityIn } from './centrality.ts'
import type { Weights } from './classifier/classify.ts'
import { type Clean, cleanerFor } from './clean.ts'
import { skim } from './skim.ts'
import type { Statement } from './statement.ts'
import { statementsOf } from './statements.ts'

/** A conversation cut into statements, before any is chosen. Training starts from here, as distilling does. */
export interface Reading {
  turns: Turn[]
  clean: Clean
  /** Empty where the transcript names none. */
  branch: string
  /** The speeches of each turn, as far as it was read. */
  speeches: Speech[][]
  statements: Statement[]
  centrality: Centrality
}

export function readingOf(conversation: Conversation, roots: readonly string[], weights: Weights): Reading {
  const clean = cleanerFor(roots)
  const turns = ownTurns(conversation.turns)
  const speeches = speechesOf(skim(turns), clean)
  const statements = statementsOf(speeches, clean, weights)
  const branch = clean(conversation.branch ?? '')
  return { turns, clean, branch, speeches, statements, centrality: centralityIn(statements) }
}
