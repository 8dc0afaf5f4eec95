import type { Weights } from './classify.ts'
import type { Scorer } from './scorer.ts'

/** All that the offline distiller has learned. */
export interface Model {
  /** What each sentence is doing. */
  roles: Weights
  /** Whether a decision is a lasting one that can be read alone. */
  decisions: Scorer
  /** Whether a text says what the session's work was. */
  titles: Scorer
}
