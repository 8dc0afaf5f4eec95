import type { Session } from '../../memory/session-file.ts'
import { type Recorded, sessionOf } from '../index/entry.ts'

/** Where the reader is working. */
export interface Situation {
  branch?: string
  /** The files that its session has read or edited, from the top of the repository. */
  files: readonly string[]
  /** The names of the sessions that it must not be told of. */
  leftOut: ReadonlySet<string>
}

export const isLeftOut = (entry: Session | Recorded, { leftOut }: Situation): boolean =>
  leftOut.has(sessionOf(entry) ?? '')
