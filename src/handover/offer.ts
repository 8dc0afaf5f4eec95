import { captureSource } from '../capture/capture.ts'
import { swapRef } from '../git/refs.ts'
import { pushCommit, RemoteError } from '../git/remote.ts'
import { withScratch } from '../git/work/scratch.ts'
import { readWork } from '../git/work/snapshot.ts'
import { readHead } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { HANDOVER_CANCELLED, HANDOVER_OFFERED, handoverRef, type Offer, readHandovers } from '../memory/handovers.ts'
import { readMemory } from '../memory/intake.ts'
import { cloneId, randomId } from '../memory/local.ts'
import { actorOf, newEvent } from '../memory/mint.ts'
import { storedSessions } from '../memory/sessions.ts'
import { type SyncOptions, timeoutsOf } from '../memory/sync/sync.ts'
import { findSource } from '../sessions/sources.ts'
import { explain, messageOf, UserError } from '../util/errors.ts'
import { clip } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { drainQueue } from '../worker/worker.ts'
import { commitEvents, endingOf } from './events.ts'
import { intentToHandOver } from './intent.ts'
import { type Preview, whyLocal } from './preview.ts'
import { commitWork, dropEndedRefs, remoteOf, removeRef, shareMemory } from './transport.ts'

export interface Done {
  json: object
  text: string
  /** It was done here, but the remote did not get all that it should have. */
  incomplete: boolean
}

const FILES_NAMED = 30
const NAME_LENGTH = 200

function newName({ person }: Clone): string {
  const plain = person.name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
  return `${/[a-z0-9]{1,20}/.exec(plain)?.[0] ?? 'work'}-${randomId(8)}`
}

/** The commit of exactly what was previewed. */
async function snapshotOf(clone: Clone, name: string, { work }: Preview): Promise<string> {
  const { repo } = clone
  const now = withScratch(repo, {}, (scratch) => readWork(scratch, readHead(repo).commit))
  if (now.base !== work.base || now.staged !== work.staged || now.files !== work.files) {
    throw new UserError('The files changed after they were listed, so nothing was handed over.', { hint: 'Try again.' })
  }
  const snapshot = await commitWork(clone, name, work)
  if (!swapRef(repo, handoverRef(name), snapshot, undefined)) throw new UserError(`${handoverRef(name)} is locked.`)
  return snapshot
}

/** Why the code is not on the remote, or undefined if it is. */
async function push(clone: Clone, remote: string | null, commit: string, ref: string, options: SyncOptions) {
  if (!remote) return whyLocal(clone)
  try {
    return (await pushCommit(clone.repo, remote, { commit, ref }, timeoutsOf(options)))
      ? undefined
      : `${remote} refused it`
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error
    return messageOf(error)
  }
}

/** Returns when each stored session began, by its name. */
async function captureFor(clone: Clone, { sessions }: Preview): Promise<Map<string, string>> {
  for (const error of await drainQueue(clone.repo)) addWarning(explain(error))
  for (const session of sessions) {
    const source = await findSource(clone.repo, session)
    if (source) await captureSource(clone, source, { byName: true, final: true })
  }
  return new Map(storedSessions(await readMemory(clone)).map(({ name, startedAt }) => [name, startedAt]))
}

/** The code goes first, so that nobody is told of a handover that they cannot fetch. */
export async function handOver(clone: Clone, preview: Preview, options: SyncOptions): Promise<Done> {
  const { work: _, ...shown } = preview
  const { message, to, session, files, commits, remote, replaces } = preview
  const name = newName(clone)
  const ref = handoverRef(name)
  const starts = await captureFor(clone, preview)
  const others = preview.sessions.slice(1).flatMap(({ name: id }) => {
    const sessionStart = starts.get(id)
    return sessionStart ? { id, sessionStart } : []
  })
  const intent = await intentToHandOver(clone, session ?? undefined)
  const snapshot = await snapshotOf(clone, name, preview)
  const stayed = await push(clone, remote, snapshot, ref, options)

  const offer: Offer = {
    name,
    message: message ?? undefined,
    to: to ?? undefined,
    snapshot,
    pushed: !stayed,
    clone: cloneId(clone.repo),
    sessionStart: session ? starts.get(session.name) : undefined,
    earlier: others.length > 0 ? others : undefined,
    intent,
    files: files.slice(0, FILES_NAMED).map(({ path }) => clip(clone.redact(path), NAME_LENGTH)),
    fileCount: files.length,
    commitCount: commits.length,
  }
  const earlier = readHandovers(await readMemory(clone))
  // If the new handover stayed local, it does not replace a pushed one, which a teammate can still fetch.
  const replaced = earlier.filter(({ data }) => replaces.includes(data.name) && !(stayed && data.pushed))
  const events = [
    newEvent(actorOf(clone, session ?? undefined), HANDOVER_OFFERED, offer),
    ...replaced.map((handover) => endingOf(clone, HANDOVER_CANCELLED, handover)),
  ]
  await commitEvents(clone, message ?? name, events, intent).catch(async (error: unknown) => {
    await removeRef(clone, name, (!stayed && remote) || undefined, options)
    throw error
  })
  for (const handover of replaced) await removeRef(clone, handover.data.name, remoteOf(clone, handover), options)
  dropEndedRefs(clone, earlier)
  const unshared = await shareMemory(clone, options)

  const lines = stayed
    ? [
        `The handover ${name} stays local, because ${stayed}.`,
        `Another agent or worktree of this clone can take it with: baton pickup ${name}`,
        remote && 'To send it, run `baton handover` again.',
      ]
    : [`Handed over as ${name}. To continue in another clone: baton pickup ${name}`]
  return {
    json: { name, ref, snapshot, ...shown, intent: intent ?? null, pushed: !stayed, confirmed: true },
    text: [...lines, unshared].filter(Boolean).join('\n'),
    incomplete: Boolean(unshared || (remote && stayed)),
  }
}
