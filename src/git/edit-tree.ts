import type { NewObjects } from './new-objects.ts'
import { listTree, TREE_MODE, type TreeEntry } from './read-objects.ts'
import type { Repo } from './repo.ts'

/** The entry that each path is to have; undefined removes it. */
type TreeEdits = ReadonlyMap<string, TreeEntry | undefined>

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')))
const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1)

// Naming more folders would risk the limit on a command line's length, and listing the whole tree
// is then quicker anyway.
const MAX_NAMED_FOLDERS = 200

/** The entries of the root and of these folders, by folder and name. */
function readFolders(repo: Repo, base: string | undefined, wanted: readonly string[]) {
  const folders = new Map(['', ...wanted].map((folder) => [folder, new Map<string, TreeEntry>()]))
  const listing = !base
    ? []
    : wanted.length > MAX_NAMED_FOLDERS
      ? listTree(repo, base, [], 'files and folders')
      : listTree(repo, base, ['.', ...wanted.map((folder) => `${folder}/`)], 'children')
  for (const [path, entry] of listing) folders.get(folderOf(path))?.set(nameOf(path), entry)
  return folders
}

/** The tree of `base` with the edits made. Only the trees on their paths are written again. */
export async function editTree(objects: NewObjects, base: string | undefined, edits: TreeEdits): Promise<string> {
  const touched = new Set<string>()
  for (const path of edits.keys()) for (let at = folderOf(path); at; at = folderOf(at)) touched.add(at)
  const innerFirst = [...touched].sort((a, b) => b.length - a.length)
  const folders = readFolders(objects.repo, base, innerFirst)

  const place = (path: string, entry: TreeEntry | undefined) => {
    const siblings = folders.get(folderOf(path))
    if (entry) siblings?.set(nameOf(path), entry)
    else siblings?.delete(nameOf(path))
  }
  for (const [path, entry] of edits) place(path, entry)
  // If a file and a folder have the same name, the folder wins.
  for (const folder of innerFirst) {
    const entries = folders.get(folder)
    if (entries?.size) place(folder, { mode: TREE_MODE, oid: await objects.tree(entries) })
    else if (folders.get(folderOf(folder))?.get(nameOf(folder))?.mode === TREE_MODE) place(folder, undefined)
  }
  return objects.tree(folders.get('') ?? new Map())
}
