import type { Clone } from '../memory/clone.ts'
import type { NamedSession } from '../sessions/current.ts'
import { type Recorded, remember } from './record.ts'

/** Keeps what the user told an agent to do from now on, as a memory line. */
export const recordCorrection = (clone: Clone, text: string, session?: NamedSession): Promise<Recorded> =>
  remember(clone, text, session)
