import type { Section } from '../../conversation/summary.ts'
import { clip } from '../../util/text.ts'
import type { Origin } from './candidates.ts'
import type { Role } from './classifier/roles.ts'
import { termsOf } from './terms.ts'
import type { Thought } from './thoughts.ts'

/** Something said in the session that could become an item. */
export interface Statement extends Origin {
  section: Section
  text: string
  /** How much its speaker, place and wording promise, before its terms are weighed. 1 is ordinary. */
  weight: number
  terms: string[]
  /** What the classifier took it for. A list of files, which nobody said, has none. */
  role?: Role
  /** From 0 to 1: how sure it is of the role and, for a decision, that the text can be read alone. */
  confidence?: number
  /** What it was made from, where it was said. */
  thought?: Thought
}

const MAX_ITEM = 480

/** What else is known of it is taken from `basis`, which may be the statement that it rewords. */
export function statement(
  section: Section,
  text: string,
  weight: number,
  basis: Origin & Pick<Statement, 'role' | 'confidence' | 'thought'>,
): Statement {
  const line = clip(text, MAX_ITEM)
  const { turn, speaker, role, confidence, thought } = basis
  return { section, text: line, turn, speaker, weight, terms: termsOf(line), role, confidence, thought }
}
