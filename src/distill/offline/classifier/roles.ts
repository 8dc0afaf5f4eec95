/** What a sentence is doing. The classifier gives each sentence a probability for each role. */
export const ROLES = [
  /** A lasting choice about the code, the design or the process, which can be understood alone. */
  'decision',
  /** A decision that is announced as one, as in "We will use X", and not told as a change. */
  'declaration',
  /** A choice that is minor, or that needs the words around it. */
  'choice',
  'deadEnd',
  'nextStep',
  /** The user says how things are always to be done. */
  'rule',
  /** The user says what is to be built or changed. */
  'request',
  /** The user asks for a chore of the moment, such as a commit or a look at something. */
  'errand',
  /** Why something went wrong, or why a change is needed. */
  'cause',
  /** Work that was finished. */
  'done',
  /** What the agent suggests or plans, and nobody has accepted. */
  'advice',
  /** Any other fact or remark. */
  'detail',
  /** Narration, pleasantries, fragments, and word that the checks pass. */
  'noise',
] as const
export type Role = (typeof ROLES)[number]

/** They add up to 1. */
export type Probabilities = Record<Role, number>
