import type { Commit } from '../../git/commits.ts'
import type { NamedSession } from '../../sessions/current.ts'
import type { Evidence } from '../outline.ts'
import type { Finding } from './find-shares.ts'
import type { Share } from './match.ts'

/** Which shares are enough for a link. Pure. */

/** The commits that are to be linked to one session. */
export interface Claim {
  session: NamedSession
  evidence: readonly Evidence[]
  shares?: ReadonlyMap<string, Share | undefined>
}

export const ENOUGH_LINES = 5
/** A few lines of a large commit are most often ones that any author would write. */
const MIN_PART = 0.1
/** However few lines that is. */
const ENOUGH_PART = 0.3
/** So many lines are no coincidence, however large the commit. */
const MANY_LINES = 25
const ENOUGH_FILES_PART = 0.5

const isEnough = ({ matched: [own, all] }: Share) =>
  own >= MANY_LINES || (own >= ENOUGH_LINES && own >= MIN_PART * all) || (own > 0 && own >= ENOUGH_PART * all)

/** Git keeps whole seconds, so the commit may have been made until the end of its second. */
export const madeAt = ({ authoredAt }: Commit): number => authoredAt + 999

/**
 * The sessions that wrote the commit. Short lines count only for a commit by the session's own user, and so do the
 * names of files, where none's lines are in it.
 */
export function writersOf(
  { commit, shares }: Finding,
  isUsersOwn: (session: string) => boolean,
): [session: string, via: Evidence['via']][] {
  const writers = shares.filter((share) => isEnough(share) && (share.hasProof || isUsersOwn(share.session)))
  if (writers.length > 0) return writers.map(({ session }) => [session, 'content'])
  const named = shares.filter(({ session, unspelt }) => unspelt.length > 0 && isUsersOwn(session))
  const files = named.reduce((sum, { unspelt }) => sum + unspelt.length, 0)
  if (files < ENOUGH_FILES_PART * commit.files.length) return []
  return named.map(({ session, unspelt }) => [session, unspelt.every(({ isShell }) => isShell) ? 'shell' : 'files'])
}
