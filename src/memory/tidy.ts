import { listCommits } from '../git/commits.ts'
import { isLoose, joinSmallPacks, packLooseObjects, removeLooseObjects } from '../git/packs.ts'
import { readRefs, resolveCommit } from '../git/refs.ts'
import type { Repo } from '../git/repo.ts'
import { messageOf } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { readCache, writeCache } from './cache.ts'
import { MEMORY_REF } from './paths.ts'

/**
 * Keeps the memory's loose objects and small packs few. Git's own `gc --auto` may be off, and Baton's objects should
 * not set it off during a user's commit. What this file loses track of is left to `git gc`.
 */

/** The objects that one rendering of the notes wrote. The next one replaces it, and leaves them behind. */
interface Rendering {
  commit: string
  trees: string[]
  blobs: string[]
}

interface OwnObjects {
  packs: string[]
  /** Since the last packing. */
  renderings: Rendering[]
  /** Before it. They got this long because a `git log` that is open in a pager goes on reading them. */
  replaced: Rendering[]
}

const OWN_OBJECTS = 'own-objects-1'
const LOOSE_COMMITS_KEPT = 40

const readOwn = (repo: Repo): OwnObjects => readCache(repo, OWN_OBJECTS) ?? { packs: [], renderings: [], replaced: [] }

export function noteRendering(repo: Repo, rendering: Rendering): void {
  const own = readOwn(repo)
  writeCache(repo, OWN_OBJECTS, { ...own, renderings: [...own.renderings, rendering] } satisfies OwnObjects)
}

function hasManyLooseCommits(repo: Repo): boolean {
  const old = resolveCommit(repo, `${MEMORY_REF}~${LOOSE_COMMITS_KEPT}`)
  return old !== undefined && isLoose(repo, old)
}

function packAndPrune(repo: Repo, { packs, renderings, replaced }: OwnObjects): OwnObjects {
  const commits = replaced.map(({ commit }) => commit).filter((commit) => isLoose(repo, commit))
  const unreached = commits.length > 0 ? listCommits(repo, [...commits, '--not', '--all', '--reflog']) : []
  // All that may still be needed is packed first: what someone kept under a ref of their own, and each note's text,
  // which a file or another note may share.
  const needed = [
    ...readRefs(repo, [MEMORY_REF, 'refs/notes']).values(),
    ...commits.filter((commit) => !unreached.includes(commit)),
    ...replaced.flatMap(({ blobs }) => blobs).filter((blob) => isLoose(repo, blob)),
  ]
  const fresh = packLooseObjects(repo, needed)
  removeLooseObjects(repo, [...unreached, ...replaced.flatMap(({ trees }) => trees)])
  return { packs: joinSmallPacks(repo, [...packs, ...fresh]), renderings: [], replaced: renderings }
}

/** Call it with the lock on writing. Nothing depends on it, so a failure is only a warning. */
export function tidyObjects(repo: Repo): void {
  try {
    const own = readOwn(repo)
    if (own.renderings.length > LOOSE_COMMITS_KEPT || hasManyLooseCommits(repo))
      writeCache(repo, OWN_OBJECTS, packAndPrune(repo, own))
  } catch (error) {
    addWarning(`The memory's loose objects could not be packed: ${messageOf(error)}`)
  }
}
