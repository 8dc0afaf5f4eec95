import { type Author, listAuthors } from '../../git/authors.ts'
import type { Repo } from '../../git/repo.ts'
import { uniqueBy } from '../../util/collections.ts'
import { oneLine } from '../../util/text.ts'
import { DAY_MS } from '../../util/time.ts'
import { readCache, writeCache } from '../cache.ts'
import type { Clone } from '../clone.ts'
import { readTips } from '../intake.ts'
import { isBy } from '../person.ts'

export interface Sharer {
  name: string
  email: string
  /** When the newest of their records on the remote was written. Null for someone who commits code and has shared none. */
  sharedAt: string | null
}

const ACTIVE_MS = 30 * DAY_MS
const MAX_COMMITS = 5000

/** A forge often gives a person's merges another address. */
const isSame = (a: Author, b: Author) => isBy(a, b) || a.name.toLowerCase() === b.name.toLowerCase()

const CACHE = 'sharers-1'

function authorsOfMemory(repo: Repo, tip: string): Author[] {
  const cached = readCache<{ tip: string; authors: Author[] }>(repo, CACHE)
  if (cached?.tip === tip) return cached.authors
  const authors = listAuthors(repo, [tip], { most: MAX_COMMITS })
  writeCache(repo, CACHE, { tip, authors })
  return authors
}

/** Who has shared, the latest first, and then who has lately pushed code and not shared. As of the last fetch. */
export function listSharers(clone: Clone): Sharer[] {
  const { theirs } = readTips(clone)
  if (!theirs) return []
  const shared = authorsOfMemory(clone.repo, theirs)
  const coding = listAuthors(clone.repo, ['--remotes', `^${theirs}`], {
    most: MAX_COMMITS,
    since: Date.now() - ACTIVE_MS,
  })
  const silent = coding.filter((each) => !each.name.endsWith('[bot]') && !shared.some((other) => isSame(each, other)))
  const rowOf = ({ name, email }: Author, sharedAt: string | null) => ({
    name: oneLine(name),
    email: oneLine(email),
    sharedAt,
  })
  return [
    ...uniqueBy(shared, ({ email }) => email.toLowerCase()).map((each) => rowOf(each, each.lastAt)),
    ...uniqueBy(silent, ({ name }) => name.toLowerCase()).map((each) => rowOf(each, null)),
  ]
}
