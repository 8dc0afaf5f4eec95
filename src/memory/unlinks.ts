import * as z from 'zod/mini'
import { onDemand } from '../util/on-demand.ts'
import { ofType, parseLog } from './event.ts'
import { Identifier, Line, ObjectId } from './fields.ts'
import { UNLINK_LOG } from './paths.ts'
import { readProjection } from './projection.ts'
import type { Snapshot } from './snapshot.ts'

/** Links that someone took back. They name the commit in ways that outlast a rewrite. */

export const COMMIT_UNLINKED = 'commit.unlinked'

const UnlinkData = onDemand(() =>
  z.object({
    authored: z.optional(Identifier),
    patch: z.optional(ObjectId),
    files: z._default(z.array(Line), []),
  }),
)

export interface Unlink extends z.infer<typeof UnlinkData> {
  commit: string
  session: string
}

type Pair = Omit<Unlink, 'files'> & { from?: string }

export const readUnlinks = (memory: Snapshot): Unlink[] =>
  readProjection(memory, {
    name: 'unlinks-1',
    folders: [UNLINK_LOG],
    rowsOf: (path, text) =>
      ofType(parseLog(path, text), COMMIT_UNLINKED, UnlinkData).flatMap(({ commit, session, data }) =>
        commit && session ? { commit, session, ...data } : [],
      ),
  })

/** Leaves out the links that were taken back, and those of their commits' copies. The links must be oldest first. */
export function withoutUnlinked<Link extends Pair>(links: Link[], unlinks: readonly Unlink[]): Link[] {
  if (unlinks.length === 0) return links
  const gone: Pair[] = [...unlinks]
  return links.filter((link) => {
    const isGone = gone.some(
      ({ session, commit, patch, authored }) =>
        session === link.session &&
        (commit === link.commit ||
          (patch !== undefined && patch === link.patch) ||
          (commit === link.from && authored === link.authored)),
    )
    if (isGone) gone.push(link)
    return !isGone
  })
}

/** An amend keeps the author's date and most of the files, whatever else it changes. */
export const isAmendOf = (link: Unlink, unlink: Unlink): boolean =>
  link.session === unlink.session &&
  link.authored === unlink.authored &&
  link.files.some((file) => unlink.files.includes(file))
