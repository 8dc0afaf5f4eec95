/** How much a statement promises before its terms are weighed. Only the proportions matter. Check a change with `npm run eval`. */

/** By what the user's words are. */
export const USER = {
  /** A rule, a decision, a dead end or a next step. */
  binding: 3,
  request: 2.2,
  remark: 0.8,
  question: 0.7,
} as const

/** By where the agent's words stand. */
export const PLACE = {
  /** A decision, a dead end or a next step, wherever it is. */
  binding: 2.8,
  commitBody: 1.8,
  reportOfWork: 1.7,
  commitSubject: 1.2,
  answer: 0.8,
  plan: 0.8,
  betweenTools: 0.6,
} as const

/** Factors, which multiply. */
export const FACTOR = {
  diagnosis: 2,
  accomplished: 1.8,
  reasoned: 1.3,
  leansBack: 0.8,
  errand: 0.7,
  compaction: 0.7,
  hypothetical: 0.6,
  /** The agent conceded a point in its next turn. */
  doubted: 0.6,
  /** Names with hardly a word between them. */
  terse: 0.6,
  routine: 0.5,
  allWell: 0.3,
} as const

/** Each later statement of a reply or a plan promises a little less. */
export const fading = (index: number): number => 1 / (1 + 0.05 * index)
