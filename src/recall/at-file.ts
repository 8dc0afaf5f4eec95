import { relative, resolve, sep } from 'node:path'
import { readRef } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { spellingsOf } from '../harness/shared/places.ts'
import { rulesTiedTo } from '../knowledge/rules/paths.ts'
import { branchFates } from '../knowledge/standing/branches.ts'
import type { Clone } from '../memory/clone.ts'
import { dayOf, MEMORY_REF } from '../memory/paths.ts'
import { isBy } from '../memory/person.ts'
import { uniqueBy } from '../util/collections.ts'
import { isInside } from '../util/roots.ts'
import { clip, oneLine } from '../util/text.ts'
import type { RecallIndex } from './index/entry.ts'
import { forFiles, sizeOfFile, touchedFile, type WorkElsewhere, workElsewhere } from './select/for-file.ts'
import { type Line, lineOf, ruleLine } from './tell/lines.ts'
import { glance, type Listener, lookUp, situationOf, tell } from './tell/listener.ts'
import { mayHaveRules, readTiedRules } from './tell/tied-rules.ts'
import { noteLookedUp, readTold } from './tell/told.ts'
import { untold, vet } from './tell/vet.ts'

const FILES_PER_CALL = 5
const ITEMS_JUDGED = 6
const ITEMS_TOLD = 4
const BRANCHES_TOLD = 2

/** Those that are files of this work tree, named from its top. */
function filesInRepo({ root }: Repo, folder: string, given: readonly string[]): string[] {
  const files = given.map((path) => resolve(folder, path)).filter((path) => sizeOfFile(path) !== undefined)
  const inside = files.flatMap((file) =>
    isInside(root, file) ? file : (spellingsOf([file]).find((real) => isInside(root, real)) ?? []),
  )
  return [...new Set(inside.map((file) => relative(root, file).replaceAll(sep, '/')))]
}

/** A line for each branch of a teammate's that changes one of the files and that the main branch lacks. */
function unmergedWork(clone: Clone, work: readonly WorkElsewhere[]): Line[] {
  const theirs = uniqueBy(
    work.filter(({ session }) => !isBy(session, clone.person)),
    ({ session }) => session.branch,
  )
  const fates = branchFates(
    clone,
    theirs.map(({ session: { branch, endedAt, title, items } }) => {
      return { branch, time: endedAt, subjects: [title, ...items.map(({ text }) => text)] }
    }),
  )
  return theirs.flatMap(({ session: { name, author, branch, endedAt, title }, path }, at) => {
    const fate = fates[at]?.fate
    if (fate !== 'open' && fate !== 'unknown') return []
    const where = fate === 'open' ? branch : `${branch}, which this clone does not have`
    const shown = `Unmerged work: ${author} changed ${path} on ${where}: ${clip(title, 80)} (${dayOf(endedAt)}, session ${name})`
    return lineOf(name, `${branch} changes ${path}`, shown)
  })
}

/** What the file hook adds, or ''. `given` are absolute, or relative to `folder`. */
export async function recallAtFile(listener: Listener, folder: string, given: readonly string[]): Promise<string> {
  const { repo, reader, harness } = listener
  const inRepo = filesInRepo(repo, folder, given)
  if (inRepo.length === 0) return ''
  const told = readTold(repo, reader)
  const tip = readRef(repo, MEMORY_REF)
  const paths = inRepo.filter((path) => !told.hasLookedUp(path, tip)).slice(0, FILES_PER_CALL)
  if (paths.length === 0) return ''

  const situation = situationOf(repo, reader, told)
  const files = paths.map((path) => touchedFile(repo.root, path))
  const select = (index: RecallIndex) => ({
    lessons: untold(forFiles(index, files, situation), told.keys, ITEMS_JUDGED),
    work: workElsewhere(index, paths, situation),
  })
  const glanced = glance(repo, select)
  const isEmpty = glanced.found?.lessons.length === 0 && glanced.found.work.length === 0
  const clone = isEmpty && !mayHaveRules(repo, tip, paths) ? undefined : await listener.openClone()
  if (!clone?.config['recall.on_file']) {
    noteLookedUp(repo, reader, paths, tip)
    return ''
  }

  const { memory, found } = await lookUp(clone, glanced, select)
  // While the index is not ready, the files are looked up again at their next touch.
  if (found) noteLookedUp(repo, reader, paths, tip)
  const lessons = await vet(clone, memory, found?.lessons ?? [], { agent: harness.name, quick: true })
  const lines = [
    ...rulesTiedTo(readTiedRules(clone, memory, harness.name), paths).map(ruleLine),
    ...unmergedWork(clone, found?.work ?? []).slice(0, BRANCHES_TOLD),
    ...lessons.slice(0, ITEMS_TOLD),
  ].filter(({ key }) => !told.keys.has(key))
  const named = clip(oneLine(paths.join(', ')).replace(/[<>]/g, ''), 120)
  const budget = Math.min(clone.config['recall.file_budget'], listener.room)
  return tell(listener, 'file', `# What is known of ${named}`, lines, budget)
}
