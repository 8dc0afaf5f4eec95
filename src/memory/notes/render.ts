import { editTree } from '../../git/edit-tree.ts'
import { NewObjects } from '../../git/new-objects.ts'
import { packBlobs } from '../../git/packs.ts'
import { diffTrees } from '../../git/read-objects.ts'
import { emptyReflog, readRef } from '../../git/refs.ts'
import { groupBy } from '../../util/collections.ts'
import { readCache, writeCache } from '../cache.ts'
import type { Clone } from '../clone.ts'
import { Draft } from '../draft.ts'
import { readMemory } from '../intake.ts'
import { commitsEverLinkedBy, linksInLog, linkTable, readLinkEvents, readLinks } from '../links.ts'
import { DAY_LOG, FORGOTTEN, isUnder, NOTES_REF, UNLINK_LOG } from '../paths.ts'
import { Snapshot } from '../snapshot.ts'
import { untilSwapped } from '../swap.ts'
import { noteRendering } from '../tidy.ts'
import type { NoteMarks, Stamps } from './marks.ts'
import { noteOf } from './text.ts'

/** The notes that were last rendered, and the memory that they show. */
interface Rendered {
  memory?: string
  notes?: string
  /** That of the marks. Their stamps are in a file of their own, which is large and seldom changes. */
  basis: number
}

const RENDERED = 'notes-4'
const STAMPS = 'note-stamps-1'
const WORTH_A_PACK = 50

const pathOf = (commit: string) => `${commit.slice(0, 2)}/${commit.slice(2)}`

type Marks = Omit<NoteMarks, 'stamps'> & {
  /** Undefined if they are as they were at the last rendering. */
  stamps?: Stamps
}

async function marksOf(clone: Clone, memory: Snapshot): Promise<Marks> {
  const marks = await clone.noteMarks(memory)
  const last = readCache<Rendered>(clone.repo, RENDERED)
  return { ...marks, stamps: last?.basis === marks.basis ? undefined : marks.stamps() }
}

/** The commits whose links differ between two states of the memory. Undefined if any note may have changed. */
function touchedCommits(before: Snapshot, after: Snapshot): Set<string> | undefined {
  const changes =
    before.tip && after.tip && diffTrees(after.repo, before.tip, after.tip, [DAY_LOG, FORGOTTEN, UNLINK_LOG])
  if (!changes || changes.some(({ path }) => isUnder(path, UNLINK_LOG))) return undefined
  const tombstones = changes.filter(({ path }) => isUnder(path, FORGOTTEN))
  const forgotten = tombstones.flatMap(({ path }) => commitsEverLinkedBy(after, path.slice(FORGOTTEN.length + 1)))
  const paths = changes.flatMap(({ path }) => (isUnder(path, DAY_LOG) ? path : []))
  const [old = new Map(), fresh = new Map()] = [before, after].map((memory) => {
    const links = [...memory.readAll(...paths)].flatMap(([path, text]) => linksInLog(path, text))
    return new Map(links.map((link) => [JSON.stringify(link), link.commit]))
  })
  const relinked = [...old, ...fresh].flatMap(([link, commit]) => (old.has(link) && fresh.has(link) ? [] : commit))
  return new Set([...relinked, ...forgotten])
}

/** The commits with a decision whose marks have changed. Undefined if any note may have. */
function remarkedCommits(memory: Snapshot, last: Rendered, { stamps, superseded }: Marks): string[] | undefined {
  if (!stamps) return []
  const [basis, before] = readCache<[number, Stamps]>(memory.repo, STAMPS) ?? []
  if (!before || basis !== last.basis) return undefined
  const changed = Object.keys({ ...before, ...stamps }).filter((id) => before[id] !== stamps[id])
  if (changed.length === 0) return []
  const { find } = linkTable(memory)
  if (changed.some((id) => superseded.has(id) && find(id).length === 0)) return undefined
  return changed.flatMap(find).map(({ commit }) => commit)
}

/** The edits that make the notes of these commits, or of all, show the memory. */
function noteEdits(
  clone: Clone,
  memory: Snapshot,
  notes: Snapshot,
  marks: Marks,
  commits: Set<string> | undefined,
): Draft {
  const draft = new Draft(clone, notes)
  const present = commits ? notes.list(...[...commits].map(pathOf)) : notes.list('.')
  const links = commits ? [...commits].flatMap(linkTable(memory).find) : readLinks(memory)
  for (const [commit, own] of groupBy(readLinkEvents(memory, links), (link) => link.commit)) {
    const text = noteOf(commit, marks.revise(own))
    if (present.get(pathOf(commit))?.oid !== draft.blobId(text)) draft.write(pathOf(commit), text)
    present.delete(pathOf(commit))
  }
  for (const path of present.keys()) draft.remove(path)
  return draft
}

/** Undefined if the notes are as they should be. Only what changed since the last rendering is looked at. */
function pendingEdits(clone: Clone, memory: Snapshot, notes: Snapshot, marks: Marks): Draft | undefined {
  const last = readCache<Rendered>(clone.repo, RENDERED)
  const isAsLeft = last !== undefined && last.notes === notes.tip
  const relinked =
    isAsLeft && (last.memory === memory.tip ? [] : touchedCommits(new Snapshot(clone.repo, last.memory), memory))
  const remarked = isAsLeft && relinked && remarkedCommits(memory, last, marks)
  const commits = relinked && remarked ? new Set([...relinked, ...remarked]) : undefined
  const draft = commits?.size === 0 ? undefined : noteEdits(clone, memory, notes, marks, commits)
  return draft?.edits.size ? draft : undefined
}

/** The commit has no parent, so that a note which was taken back is not kept in a history. */
async function commitNotes({ clone, base, edits }: Draft): Promise<string | false> {
  const objects = new NewObjects(clone.repo, clone.settings)
  const texts = [...edits.values()].flatMap((edit) => edit?.text ?? [])
  if (texts.length >= WORTH_A_PACK) packBlobs(clone.repo, texts)
  else for (const text of texts) await objects.blob(Buffer.from(text))
  const blobs = objects.written
  const tree = await editTree(objects, base.tip, edits)
  const trees = objects.written.slice(blobs.length)
  const message = 'Notes rendered by Baton from its memory\n'
  const commit = await objects.commit({ tree, parents: [], message, author: clone.person, sign: false })
  if (!(await objects.publish(NOTES_REF, commit, base.tip))) return false
  emptyReflog(clone.repo, NOTES_REF)
  noteRendering(clone.repo, { commit, trees, blobs })
  return commit
}

export async function areNotesCurrent(clone: Clone, memory: Snapshot): Promise<boolean> {
  const notes = new Snapshot(clone.repo, readRef(clone.repo, NOTES_REF))
  return pendingEdits(clone, memory, notes, await marksOf(clone, memory)) === undefined
}

/** Makes the notes show the links, also of commits that this clone has not fetched. */
export async function renderNotes(clone: Clone): Promise<void> {
  const { repo } = clone
  await untilSwapped(clone, async () => {
    const notes = new Snapshot(repo, readRef(repo, NOTES_REF))
    const memory = await readMemory(clone, { readOnly: true })
    const marks = await marksOf(clone, memory)
    const draft = pendingEdits(clone, memory, notes, marks)
    const tip = draft ? await commitNotes(draft) : notes.tip
    if (tip === false) return false
    if (marks.stamps) writeCache(repo, STAMPS, [marks.basis, marks.stamps])
    return writeCache(repo, RENDERED, { memory: memory.tip, notes: tip, basis: marks.basis } satisfies Rendered)
  })
}
