import type { Usage } from '../conversation/turn.ts'
import type { Clone } from '../memory/clone.ts'
import { UsageError } from '../util/errors.ts'
import { assertWithin, LIMITS } from '../util/limits.ts'
import { clip, oneLine } from '../util/text.ts'
import type { Stage } from './graph/graph.ts'
import type { Intent } from './state/intent.ts'

/** The agent session that an operation runs in. */
export interface Caller {
  agent: string
  /** Missing when the agent does not say which session this is. */
  name?: string
  /** When it began on this machine, in milliseconds, if that is known. */
  openedAt?: number
  /** Whether a person has prompted it after this time. */
  wasPromptedSince(time: number): Promise<boolean>
  /** The tokens that its agent has reported so far, if that is known. */
  tokensSoFar(): Promise<Usage | undefined>
}

/** Stored records of one kind, which a stage's guidance quotes. */
export interface Recollection {
  heading: string
  lines: string[]
}

/** Who is asking, and about what. */
export interface WorkflowContext {
  clone: Clone
  /** Missing for a person at their own terminal. */
  session?: Caller
  /** An intent that was named. Without it, the caller's own is meant. */
  intent?: string
  /** Makes the paths in a text relative to the repository. */
  relative(text: string): string
  /** What the team's memory holds that concerns a stage. A higher layer hands it in. */
  recall?(clone: Clone, intent: Intent, stage: Stage): Promise<Recollection[]>
}

/** What an operation did or found, for programs and for people. */
export interface Outcome<Json = unknown> {
  json: Json
  text: string
}

/** Typed text as one redacted line. Joining lines can complete a secret, so it is redacted on both sides. */
export const redactedLine = (clone: Pick<Clone, 'repo' | 'redact'>, text: string): string =>
  clone.redact(oneLine(clone.redact(text)))

/** For a text of any length, of which the start will do. */
export const clippedLine = ({ clone, relative }: WorkflowContext, text: string): string =>
  clip(redactedLine(clone, relative(text)), LIMITS.noteCharacters)

export function requiredLine({ clone, relative }: WorkflowContext, text: string | undefined, what: string): string {
  const line = redactedLine(clone, relative(text ?? ''))
  if (!line) throw new UsageError(`${what} is missing.`)
  assertWithin('noteCharacters', line.length, what)
  return line
}

export const optionalLine = (context: WorkflowContext, text: string | undefined, what: string): string | undefined =>
  text === undefined ? undefined : requiredLine(context, text, what)
