import { type Commit, patchIds, readCommits } from '../git/commits.ts'
import { isAncestor, readRef, resolveCommit } from '../git/refs.ts'
import { authoredHash, MAX_FILES } from '../links/ledger.ts'
import type { Clone } from '../memory/clone.ts'
import { readEvents } from '../memory/event.ts'
import { hide } from '../memory/forget/hide.ts'
import { readMemory, readTips } from '../memory/intake.ts'
import { COMMIT_LINKED, type Link, type LinkEvent, linksAmong, readLinkEvents, readLinks } from '../memory/links.ts'
import { actorOf, derivedId, newEvent } from '../memory/mint.ts'
import { dayLog, NOTES_REF, UNLINK_LOG } from '../memory/paths.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { COMMIT_UNLINKED, readUnlinks, type Unlink } from '../memory/unlinks.ts'
import { commitChange } from '../memory/write.ts'
import type { NamedSession } from '../sessions/current.ts'
import { knownSessions, pickSession } from '../sessions/known.ts'
import { isPrivate } from '../sessions/private.ts'
import { uniqueBy } from '../util/collections.ts'
import { UserError } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'
import { refreshLinks } from './refresh-links.ts'
import { linkCommits } from './store-links.ts'

function codeCommit(clone: Clone, revision: string, command: string): Commit {
  const { repo } = clone
  const id = resolveCommit(repo, revision)
  const commit = id && readCommits(repo, [id]).get(id)
  if (!commit)
    throw new UserError(`There is no commit "${revision}".`, {
      hint: `The commit comes first: baton ${command} HEAD <session>`,
    })
  const { ours, theirs } = readTips(clone)
  if ([ours, theirs, readRef(repo, NOTES_REF)].some((tip) => tip && isAncestor(repo, commit.id, tip)))
    throw new UserError(`"${revision}" is a commit of the memory. Only a commit of the code can have a link.`)
  return commit
}

/** Links a commit to the session that the user names. `isNew` is false if they were linked already. */
export async function linkByHand(
  clone: Clone,
  revision: string,
  typed: string,
): Promise<{ link: LinkEvent; isNew: boolean }> {
  const commit = codeCommit(clone, revision, 'link')
  const before = await readMemory(clone)
  const session = pickSession(await knownSessions(clone, before), typed)
  if (isPrivate(clone.repo, session)) {
    throw new UserError(`${session.name} is private, so no commit is linked to it.`, {
      hint: `To allow it: baton private --off ${session.name}`,
    })
  }
  const linksIn = (memory: Snapshot) =>
    readLinks(memory).filter((link) => link.commit === commit.id && link.session === session.name)

  await linkCommits(clone, { session, evidence: [{ commit, via: 'manual', at: commit.committedAt + 999 }] })
  await refreshLinks(clone)
  const after = await readMemory(clone)
  const [link] = readLinkEvents(after, linksIn(after))
  if (!link)
    throw new UserError(
      `The link from ${revision} to ${session.name} was taken back or forgotten, and cannot be made again.`,
    )
  return { link, isNew: linksIn(before).length === 0 }
}

/** The session's links to the commit, and to what it was before or became after an amend, a rebase or a cherry-pick. */
function linksOfVersions(links: readonly Link[], target: Unlink): Link[] {
  const own = links.filter(({ session }) => session === target.session)
  const versions = new Set(
    own.filter(({ commit, patch }) => commit === target.commit || (patch && patch === target.patch)),
  )
  for (const { commit, from, authored } of versions) {
    for (const other of own) {
      if (other.authored === authored && (other.commit === from || other.from === commit)) versions.add(other)
    }
  }
  return [...versions]
}

/** The ids of every event that has stood for one of these links. Their tombstones also hold for older releases. */
function eventIdsOf(memory: Snapshot, links: readonly Link[]): string[] {
  const events = linksAmong(readEvents(memory, ...new Set(links.map(({ time }) => dayLog(time)))))
  return events
    .filter((event) => links.some(({ commit, session }) => commit === event.commit && session === event.session))
    .map(({ id }) => id)
}

/** A link's session may be known by nothing but that link. */
const namesIn = (links: readonly Link[]): NamedSession[] =>
  links.map(({ session }) => ({ name: session, id: '', agent: '' }))

/** Takes a link back for good. `wasLinked` is false if it had been taken back before. */
export async function unlinkByHand(
  clone: Clone,
  revision: string,
  typed: string,
): Promise<{ commit: string; session: string; wasLinked: boolean }> {
  const commit = codeCommit(clone, revision, 'unlink')
  await refreshLinks(clone)
  const memory = await readMemory(clone)
  const links = readLinks(memory)
  const ofCommit = links.filter((link) => link.commit === commit.id)
  const sessions = uniqueBy([...(await knownSessions(clone, memory)), ...namesIn(ofCommit)], ({ name }) => name)
  const target: Unlink = {
    commit: commit.id,
    session: pickSession(sessions, typed).name,
    authored: authoredHash(commit),
    patch: patchIds(clone.repo, [commit.id]).get(commit.id),
    files: commit.files.slice(0, MAX_FILES).map((file) => clone.redact(oneLine(file))),
  }
  const { session } = target
  const versions = linksOfVersions(links, target)
  const wasUnlinked = readUnlinks(memory).some((unlink) => unlink.commit === commit.id && unlink.session === session)
  if (versions.length === 0 && !wasUnlinked) {
    const others = ofCommit.map((link) => link.session).join(', ')
    throw new UserError(`${revision} is not linked to ${session}.`, { hint: others && `It is linked to ${others}.` })
  }

  const taken = uniqueBy([target, ...versions], (link) => link.commit)
  await commitChange(clone, (draft) => {
    const events = taken.map(({ commit, authored, patch, files }) => {
      const id = derivedId(COMMIT_UNLINKED, commit, session)
      return newEvent({ ...actorOf(clone), session, commit }, COMMIT_UNLINKED, { authored, patch, files }, id)
    })
    draft.append(UNLINK_LOG, ...events)
    return { subject: `session: unlink ${commit.id.slice(0, 12)} from ${session}`, session, commit: commit.id }
  })
  const ids = [...taken.map((link) => derivedId(COMMIT_LINKED, link.commit, session)), ...eventIdsOf(memory, versions)]
  await hide(
    clone,
    [...new Set(ids)].map((id) => ({ id, purged: false })),
  )
  await refreshLinks(clone)
  return { commit: commit.id, session, wasLinked: versions.length > 0 }
}
