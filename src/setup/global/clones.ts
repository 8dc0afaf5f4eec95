import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { findRepo, type Repo } from '../../git/repo.ts'
import { globalPath } from '../../harness/shared/origin.ts'
import { localPath } from '../../memory/local.ts'
import { namedFolders } from '../../sessions/coverage.ts'
import { isUninstalled } from '../../sessions/watching.ts'
import { uniqueBy } from '../../util/collections.ts'
import { listFolder, readText, writeAtomically } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'

/** Finds the clones on this machine that have Baton. */

/** Enough for ~/code/github.com/team/app. A clone that lies deeper is known once it has had a session. */
const MAX_DEPTH = 4

export function registerClone(repo: Repo): void {
  const path = globalPath(process.env, 'clones', hashOf(repo.commonDir).slice(0, 16))
  if (!existsSync(path)) writeAtomically(path, repo.root)
}

const registeredRoots = (): string[] =>
  listFolder(globalPath(process.env, 'clones')).flatMap(
    (name) => readText(globalPath(process.env, 'clones', name)) ?? [],
  )

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && entry.name !== 'node_modules')
      .map(({ name }) => join(folder, name))
  } catch {
    // A folder that cannot be read holds nothing that Baton could open.
    return []
  }
}

/** It does not look inside a repository, unless that is the named folder itself. */
function rootsUnder(folder: string, depth = 0): string[] {
  const isRoot = existsSync(join(folder, '.git'))
  const below = depth === MAX_DEPTH || (isRoot && depth > 0) ? [] : subfoldersOf(folder)
  return [...(isRoot ? [folder] : []), ...below.flatMap((each) => rootsUnder(each, depth + 1))]
}

/** The clone around the working folder, those under the named folders and those that were adopted. None is opted out. */
export function knownClones(): Repo[] {
  const roots = [process.cwd(), ...registeredRoots(), ...(namedFolders() ?? []).flatMap((folder) => rootsUnder(folder))]
  const repos = roots.flatMap((root) => findRepo(root) ?? [])
  return uniqueBy(repos, ({ commonDir }) => commonDir).filter(
    (repo) => existsSync(localPath(repo)) && !isUninstalled(repo),
  )
}
