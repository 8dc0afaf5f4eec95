import type { SessionFile } from '../git/local-state.ts'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'

export interface SessionRef {
  agent: string
  id: string
}

/** Checked by hand: only Baton writes these files, and loading zod would take a twentieth of a hook's time. */
export const isSessionRef = (value: unknown): value is SessionRef =>
  typeof (value as SessionRef | undefined)?.agent === 'string' && typeof (value as SessionRef).id === 'string'

export const isSameSession = (a: SessionRef, b: SessionRef | undefined): boolean =>
  a.agent === b?.agent && a.id === b.id

/** A file name for the session, whatever its id holds. */
export const sessionKey = ({ agent, id }: SessionRef): string => `${agent}.${id.replace(/[^\w-]/g, '_').slice(0, 128)}`

/** A file in the folder that holds the rest of one session's local state. */
export const sessionStatePath = (repo: Repo, session: SessionRef, ...file: [] | [SessionFile]): string =>
  localPath(repo, 'sessions', sessionKey(session), ...file)
