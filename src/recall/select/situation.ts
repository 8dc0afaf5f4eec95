import { type Entry, sessionOf } from '../index/entry.ts'

/** How many of a session's files count, the last first. */
export const FILES_CONSIDERED = 8

/** Where the reader is working. */
export interface Situation {
  branch?: string
  /** The files that its session has read or edited, from the top of the repository. */
  files: readonly string[]
  /** The names of the sessions that its brief told of. */
  briefed: readonly string[]
  /** Its session has had a prompt before this one. */
  isUnderWay?: boolean
  /** Whether it must not be told of the session with this name. */
  isLeftOut(session: string): boolean
}

export function isLeftOut(entry: Entry, situation: Situation): boolean {
  const session = sessionOf(entry)
  return session !== undefined && situation.isLeftOut(session)
}
