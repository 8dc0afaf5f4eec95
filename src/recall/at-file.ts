import { relative, resolve, sep } from 'node:path'
import { readRef } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { spellingsOf } from '../harness/shared/places.ts'
import { MEMORY_REF } from '../memory/paths.ts'
import { isInside } from '../util/roots.ts'
import type { RecallIndex } from './index/entry.ts'
import { forFiles, sizeOfFile, touchedFile, workElsewhere } from './select/for-file.ts'
import { glance, type Listener, situationOf } from './tell/listener.ts'
import { mayHaveRules } from './tell/tied-rules.ts'
import { noteLookedUp, readTold } from './tell/told.ts'
import { untold } from './tell/vet.ts'

const FILES_PER_CALL = 5
const ITEMS_JUDGED = 6

/** Those that are files of this work tree, named from its top. */
function filesInRepo({ root }: Repo, folder: string, given: readonly string[]): string[] {
  const files = given.map((path) => resolve(folder, path)).filter((path) => sizeOfFile(path) !== undefined)
  const inside = files.flatMap((file) =>
    isInside(root, file) ? file : (spellingsOf([file]).find((real) => isInside(root, real)) ?? []),
  )
  return [...new Set(inside.map((file) => relative(root, file).replaceAll(sep, '/')))]
}

/** What the file hook adds, or ''. `given` are absolute, or relative to `folder`. */
export async function recallAtFile(listener: Listener, folder: string, given: readonly string[]): Promise<string> {
  const { repo, reader } = listener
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
  if (!isEmpty || mayHaveRules(repo, tip, paths))
    return (await import('./tell/of-files.ts')).tellOfFiles(listener, glanced, told, paths)
  noteLookedUp(repo, reader, paths, tip)
  return ''
}
