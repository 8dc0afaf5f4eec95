import { rmSync } from 'node:fs'
import * as z from 'zod/mini'
import { workTreeStatePath } from '../git/local-state.ts'
import type { Repo } from '../git/repo.ts'
import { setting } from '../git/settings.ts'
import { clearBranchLocks, moveHead } from '../git/work/branch.ts'
import { planRestore } from '../git/work/plan-restore.ts'
import { applyRestore, withIndexLock } from '../git/work/restore.ts'
import { assertNoOperation } from '../git/work/snapshot.ts'
import { readHead } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { assertWritable, formatOf } from '../memory/format.ts'
import { HANDOVER_TAKEN, type Handover, readHandovers } from '../memory/handovers.ts'
import { readMemory } from '../memory/intake.ts'
import { localPath } from '../memory/local.ts'
import { sharedRemote } from '../memory/remote.ts'
import { fetchAndMerge, type SyncOptions } from '../memory/sync/sync.ts'
import { composeBrief } from '../recall/brief/brief.ts'
import { assertOpen, choices, handoverNamed, isTakenHere, lastTaken, waitingFor } from '../recall/waiting-handovers.ts'
import type { NamedSession } from '../sessions/current.ts'
import { UserError } from '../util/errors.ts'
import { readJson, writeAtomically } from '../util/files.ts'
import { tryLock } from '../util/lock.ts'
import { oneLine, plural } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { claim, fetchWork } from './claim.ts'
import { commitEvents, endingOf } from './events.ts'
import { resumeHandedIntent } from './intent.ts'
import { chooseLanding, refusal } from './landing.ts'
import { dropEndedRefs, removeRef, shareMemory } from './transport.ts'

interface PickupRequest {
  name?: string
  /** Another branch than the sender's. */
  branch?: string
  current?: NamedSession
}

/** How far a pickup in this work tree has come. It is there from before the first change until after the last. */
const Journal = z.object({
  id: z.string(),
  branch: z.string(),
  remote: z.optional(z.string()),
  note: z.optional(z.string()),
  restored: z.boolean(),
})
type Journal = z.infer<typeof Journal>

const journalPath = (repo: Repo) => workTreeStatePath(repo, 'pickup.json')
const writeJournal = (repo: Repo, journal: Journal) =>
  writeAtomically(journalPath(repo), JSON.stringify(journal), { durable: true })

function nearestWaiting(clone: Clone, all: readonly Handover[]): Handover {
  const waiting = waitingFor(clone, all)
  const addressed = waiting.filter(({ data }) => data.to)
  const [first, second] = addressed.length > 0 ? addressed : waiting
  if (second) throw new UserError('Several handovers are waiting. Name one:', { hint: choices('pickup', waiting) })
  const found = first ?? lastTaken(clone, all, readHead(clone.repo).branch)
  if (found) return found
  const others = all.filter(({ ended }) => !ended)
  throw new UserError(`No handover is waiting for you (${clone.person.name} <${clone.person.email}>).`, {
    hint: others.length > 0 ? `Older ones, and other people's, go by name:\n${choices('pickup', others)}` : undefined,
  })
}

const CONFLICTS_SHOWN = 20

function inTheWay(paths: readonly string[]): UserError {
  const more = paths.length > CONFLICTS_SHOWN ? [`and ${paths.length - CONFLICTS_SHOWN} more`] : []
  return refusal(
    ['The handover would overwrite local work in:', ...paths.slice(0, CONFLICTS_SHOWN).map(oneLine), ...more].join(
      '\n  ',
    ),
    'Stash or move those files and try again, or pick it up in a new worktree.',
  )
}

async function restore(
  clone: Clone,
  handover: Handover,
  { asked, begun }: { asked?: string; begun?: Journal },
  options: SyncOptions,
): Promise<Journal> {
  const { repo } = clone
  assertNoOperation(repo)
  const fetched = await fetchWork(clone, handover, begun !== undefined, options)
  if (begun) await clearBranchLocks(repo, begun.branch)
  const applied = await withIndexLock(repo, async () => {
    const head = readHead(repo)
    const landing = chooseLanding(repo, head, handover, asked ?? begun?.branch)
    const trustsModes = setting(clone.settings, 'core.filemode') !== 'false'
    const planned = () => {
      const plan = planRestore(repo, head.commit, landing.work, trustsModes)
      if (plan.conflicts.length > 0) throw inTheWay(plan.conflicts)
      return plan
    }
    planned()
    if (!begun) await claim(clone, handover, fetched, options)
    const { branch, note = begun?.note } = landing
    // A file may have been saved while the remote was answering.
    const plan = planned()
    const journal = { id: handover.id, branch, remote: fetched.remote, note, restored: false }
    writeJournal(repo, journal)
    applyRestore(repo, plan)
    moveHead(repo, landing, fetched.remote, `baton pickup ${handover.data.name}`)
    return journal
  })
  // This is written after the index is unlocked, because a later run that reads `restored` does
  // not remove a leftover lock.
  writeJournal(repo, { ...applied, restored: true })
  return applied
}

/** The steps after the restore. Each is safe to repeat, as it will be after a kill. */
async function finish(
  clone: Clone,
  handover: Handover,
  journal: Journal,
  request: PickupRequest,
  options: SyncOptions,
) {
  const { name, intent, fileCount, commitCount, pushed } = handover.data
  const taking = endingOf(clone, HANDOVER_TAKEN, handover, request.current)
  await commitEvents(clone, `${name} picked up`, [taking], intent)
  const workflow = intent && (await resumeHandedIntent(clone, intent, request.current))
  const unshared = await shareMemory(clone, options)
  if (unshared) addWarning(unshared)
  await removeRef(clone, name, journal.remote, options)
  rmSync(journalPath(clone.repo), { force: true })
  const restored = `${plural(fileCount, 'uncommitted file')}, ${plural(commitCount, 'unpushed commit')}`
  return [
    `Picked up ${name} from ${handover.author}, on ${journal.branch}: ${restored}.`,
    journal.note,
    workflow,
    pushed && !sharedRemote(clone) && 'Teammates will see it as taken once this clone shares: baton init --share',
  ]
}

async function pickUpAlone(clone: Clone, request: PickupRequest, options: SyncOptions) {
  const { repo } = clone
  const fetched = await fetchAndMerge(clone, options)
  if (fetched.status === 'failed') addWarning(fetched.line)
  const memory = await readMemory(clone)
  assertWritable(formatOf(memory))
  const all = readHandovers(memory)
  const journal = Journal.safeParse(readJson(journalPath(repo))).data
  const unfinished = all.find(({ id }) => id === journal?.id)
  const handover = request.name
    ? handoverNamed(all, request.name, 'pickup')
    : (unfinished ?? nearestWaiting(clone, all))
  const begun = handover === unfinished ? journal : undefined
  const { name, message, intent, files } = handover.data

  const isNew = begun !== undefined || !isTakenHere(clone, handover)
  let lines: (string | false | undefined)[] = [`Nothing is left to do: ${name} was already picked up in this clone.`]
  if (isNew) {
    if (!begun) assertOpen(handover)
    const done = begun?.restored ? begun : await restore(clone, handover, { asked: request.branch, begun }, options)
    lines = await finish(clone, handover, done, request, options)
  }
  const after = await readMemory(clone)
  const handovers = readHandovers(after)
  dropEndedRefs(clone, handovers)
  const rival = handovers.find((each) => each.id === handover.id && !isTakenHere(clone, each))?.ended
  if (rival) addWarning(`${rival.author} picked it up too. Agree on who carries on.`)
  const brief = await composeBrief(clone, after, { occasion: 'start', session: request.current, pickedUp: handover.id })
  const { author: from, session = null } = handover
  const branch = readHead(repo).branch ?? null
  return {
    json: {
      name,
      from,
      message: message ?? null,
      session,
      intent: intent ?? null,
      branch,
      files,
      restored: isNew,
      brief,
    },
    text: `${lines.filter(Boolean).join('\n')}\n\n${brief}`,
  }
}

/** Restores a handover's branch and edits, marks it taken and removes its ref. Running it again finishes a killed one. */
export async function pickUp(clone: Clone, request: PickupRequest, options: SyncOptions) {
  const lock = tryLock(localPath(clone.repo, 'pickup.lock'))
  if (!lock) throw new UserError('Another pickup is running in this clone.')
  try {
    return await pickUpAlone(clone, request, options)
  } finally {
    lock.release()
  }
}
