import * as z from 'zod/mini'
import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'

export const SessionRef = z.object({ agent: z.string(), id: z.string() })
export type SessionRef = z.infer<typeof SessionRef>

export const isSameSession = (a: SessionRef, b: SessionRef | undefined): boolean =>
  a.agent === b?.agent && a.id === b.id

/** A file name for the session, whatever its id holds. */
export const sessionKey = ({ agent, id }: SessionRef): string => `${agent}.${id.replace(/[^\w-]/g, '_').slice(0, 128)}`

/** A file in the folder that holds the rest of one session's local state. */
export const sessionStatePath = (repo: Repo, session: SessionRef, ...file: string[]): string =>
  localPath(repo, 'sessions', sessionKey(session), ...file)
