import { readCommits } from '../git/commits.ts'
import { resolveCommit } from '../git/refs.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { type LinkEvent, readLinkEvents, readLinks } from '../memory/links.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { knownSessions, pickSession } from '../sessions/known.ts'
import { isPrivate } from '../sessions/private.ts'
import { UserError } from '../util/errors.ts'
import { refreshLinks } from './refresh-links.ts'
import { linkCommit } from './store-links.ts'

/** Links a commit to the session that the user names. `isNew` is false if they were linked already. */
export async function linkByHand(
  clone: Clone,
  revision: string,
  typed: string,
): Promise<{ link: LinkEvent; isNew: boolean }> {
  const { repo } = clone
  const id = resolveCommit(repo, revision)
  const commit = id && readCommits(repo, [id]).get(id)
  if (!commit)
    throw new UserError(`There is no commit "${revision}".`, {
      hint: 'The commit comes first: baton link HEAD <session>',
    })
  const before = await readMemory(clone)
  const session = pickSession(await knownSessions(clone, before), typed)
  if (isPrivate(repo, session)) {
    throw new UserError(`${session.name} is private, so no commit is linked to it.`, {
      hint: `To allow it: baton private --off ${session.name}`,
    })
  }
  const linksIn = (memory: Snapshot) =>
    readLinks(memory).filter((link) => link.commit === id && link.session === session.name)

  await linkCommit(clone, session, { commit, via: 'manual', at: commit.committedAt + 999 })
  await refreshLinks(clone)
  const after = await readMemory(clone)
  const [link] = readLinkEvents(after, linksIn(after))
  if (!link)
    throw new UserError(`The link from ${revision} to ${session.name} was forgotten, and cannot be made again.`)
  return { link, isNew: linksIn(before).length === 0 }
}
