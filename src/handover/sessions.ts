import { editedFiles } from '../distill/paths.ts'
import { isTrunk, listBranches } from '../git/branches.ts'
import { commitTimesOfFiles } from '../git/work/snapshot.ts'
import type { Head } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { readHandovers } from '../memory/handovers.ts'
import { linkTable } from '../memory/links.ts'
import { isBy } from '../memory/person.ts'
import type { Session } from '../memory/session-file.ts'
import { readSession, type SessionRow, storedSessions } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { lastTaken } from '../recall/waiting-handovers.ts'
import { named } from '../sessions/current.ts'
import { glanceAt } from '../sessions/glance.ts'
import { knownSessions, pickSession } from '../sessions/known.ts'
import { isPrivate } from '../sessions/private.ts'
import { readSeen } from '../sessions/seen.ts'
import { isSameSession, type SessionRef } from '../sessions/session-ref.ts'
import { findSources, readCaptured, type Source } from '../sessions/sources.ts'
import { type Distilled, summarise } from '../sessions/summarise.ts'
import { uniqueBy } from '../util/collections.ts'
import { messageOf, UserError } from '../util/errors.ts'
import { recency } from '../util/time.ts'
import { addWarning } from '../util/warnings.ts'

/** Which sessions go with a handover. */

export interface HandedWork extends Head {
  /** The uncommitted files. */
  files: readonly string[]
  /** The commits that the remote lacks, oldest first. */
  unpushed: readonly string[]
}

interface Candidate {
  session: Session
  /** When it last edited each file, in milliseconds. */
  edits: Map<string, number>
  /** Its unpushed edits can be in this work tree, as a teammate's usually cannot. */
  mayBeHere: boolean
}

const MAX_TRIED = 20
const MAX_SENT = 5

/** A session that only planned the work edits nothing, and may hold all that the user forbade. */
export const setsConstraints = ({ items, errand }: Session): boolean =>
  !errand && items.some(({ section }) => section === 'Instructions')

function fromTranscript({ session, conversation, roots }: Distilled): Candidate {
  const edits = conversation.turns.flatMap((turn) =>
    turn.entries.flatMap((entry) => {
      if (entry.kind !== 'edit' && entry.kind !== 'shell-edit') return []
      const at = Date.parse(entry.at ?? turn.endedAt ?? session.endedAt)
      const files = editedFiles([{ ...turn, entries: [{ kind: 'edit', path: entry.path }] }], roots)
      return files.map((file) => [file, at] as const)
    }),
  )
  return { session, edits: new Map(edits), mayBeHere: true }
}

const fromSummary = (session: Session, mayBeHere: boolean): Candidate => ({
  session,
  mayBeHere,
  edits: new Map(session.files.map((file) => [file, Date.parse(session.endedAt)])),
})

async function readCandidates(clone: Clone, sources: readonly Source[]): Promise<Candidate[]> {
  const candidates: Candidate[] = []
  for (const source of sources) {
    try {
      const distilled = await summarise(clone, source)
      if (distilled.hasContent) candidates.push(fromTranscript(distilled))
    } catch (error) {
      addWarning(`Skipped ${source.path}: ${messageOf(error)}`)
    }
  }
  return candidates
}

/** Those that edited a file of the work since that file was last pushed, or that worked on its branch. */
function makersAmong(
  { repo }: Clone,
  candidates: readonly Candidate[],
  work: HandedWork,
  isOwnBranch: boolean,
): Session[] {
  const { commit, branch, unpushed } = work
  const pushed = unpushed[0] ? `${unpushed[0]}^` : commit
  const committed =
    commit && pushed && unpushed.length > 0 ? commitTimesOfFiles(repo, [commit, `^${pushed}`]).keys() : []
  const files = [...work.files, ...committed]
  const firstEdit = Math.min(
    Date.now(),
    ...candidates.flatMap(({ edits }) => files.flatMap((file) => edits.get(file) ?? [])),
  )
  const pushedAt = pushed ? commitTimesOfFiles(repo, [pushed], firstEdit) : new Map<string, number>()
  const made = ({ session, edits, mayBeHere }: Candidate) =>
    (isOwnBranch && session.branch === branch && session.files.length > 0) ||
    (mayBeHere && files.some((file) => (edits.get(file) ?? -1) >= (pushedAt.get(file) ?? 0)))
  return candidates.filter(made).map(({ session }) => session)
}

/** The sessions that came with the handover which this work continues. */
function pickedUpNames(clone: Clone, memory: Snapshot, branch: string | undefined): (string | undefined)[] {
  const taken = lastTaken(clone, readHandovers(memory), branch)
  return taken ? [taken.session, ...(taken.data.earlier ?? []).map(({ id }) => id)] : []
}

/** The sessions that made the work, the last active first, and then those that planned it. If none did, the current one or else the last. */
export async function sessionsOfWork(
  clone: Clone,
  memory: Snapshot,
  work: HandedWork,
  current?: SessionRef,
): Promise<SessionRow[]> {
  const { repo } = clone
  const forgotten = memory.forgotten()
  const isKeptBack = (session: SessionRef) => isPrivate(repo, session) || forgotten.has(named(session).name)
  const here = (await findSources(repo, { folders: [repo.root] })).filter(
    (source) => (readSeen(repo, source)?.root ?? repo.root) === repo.root,
  )
  const recent = [...new Set([...here.filter((each) => isSameSession(each, current)), ...here.slice(0, MAX_TRIED)])]
  const local = await readCandidates(
    clone,
    recent.filter((source) => !isKeptBack(source)),
  )

  const everywhere = await findSources(repo)
  const links = linkTable(memory)
  const linked = new Set(work.unpushed.flatMap(links.find).map(({ session }) => session))
  const pickedUp = pickedUpNames(clone, memory, work.branch)
  const rows = storedSessions(memory).filter((row) => !isKeptBack(row))
  const isOwn = (row: SessionRow) => isBy(row, clone.person)
  // A transcript that was captured by its path lies in no agent's folder, and may name any branch.
  const isStray = (row: SessionRow) =>
    isOwn(row) && !everywhere.some((source) => isSameSession(source, row)) && readCaptured(repo, row) !== undefined
  const stored = rows
    .filter((row) => !row.errand && (pickedUp.includes(row.name) || row.branch === work.branch || isStray(row)))
    .slice(0, MAX_TRIED)
    .filter((row) => !local.some(({ session }) => session.name === row.name))
    .flatMap((row) => readSession(memory, row) ?? [])

  const candidates = [
    ...local.filter(({ session }) => !session.errand),
    ...stored.map((session) => fromSummary(session, isOwn(session) || pickedUp.includes(session.name))),
  ]
  const isOwnBranch =
    work.branch !== undefined && !listBranches(repo).some((each) => each.name === work.branch && isTrunk(each))
  const makers = uniqueBy(
    [
      ...makersAmong(clone, candidates, work, isOwnBranch),
      ...rows.filter(({ name, errand }) => linked.has(name) && !errand),
    ],
    ({ name }) => name,
  )
  if (makers.length > 0) {
    const planners = candidates
      .map(({ session }) => session)
      .filter((each) => isOwnBranch && each.branch === work.branch && setsConstraints(each))
    const sent = [makers, planners].flatMap((some) => some.toSorted((a, b) => recency(b.endedAt) - recency(a.endedAt)))
    return uniqueBy(sent, ({ name }) => name).slice(0, MAX_SENT)
  }

  // If the last session is private, an earlier one would pass for it.
  const [last] = recent.filter(
    (source) => isKeptBack(source) || local.some(({ session }) => isSameSession(session, source) && !session.errand),
  )
  if (last && isKeptBack(last)) return []
  const likeliest = [
    ...local.map(({ session }) => session),
    ...rows.filter((row) => isOwn(row) && row.branch === work.branch),
    ...rows.filter(isStray),
  ]
  return [likeliest.find(({ errand }) => !errand) ?? likeliest[0] ?? []].flat()
}

/** The sessions that the sender names, in that order. */
export async function sessionsNamed(clone: Clone, memory: Snapshot, typed: readonly string[]): Promise<SessionRow[]> {
  const known = await knownSessions(clone, memory)
  const rows: SessionRow[] = []
  for (const session of new Set(typed.map((each) => pickSession(known, each)))) {
    const { name, source, stored } = session
    if (isPrivate(clone.repo, session))
      throw new UserError(`The session ${name} is private.`, { hint: `To let it go: baton private --off ${name}` })
    const glance = source && (await glanceAt(clone, source))
    const row = glance?.hasContent ? glance.row : stored
    if (!row) throw new UserError(`Nothing was asked or done in the session ${name}.`)
    rows.push(row)
  }
  return rows
}
