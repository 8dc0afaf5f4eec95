import { readRefs } from '../../git/refs.ts'
import { uniqueBy } from '../../util/collections.ts'
import { oneLine } from '../../util/text.ts'
import type { Clone } from '../clone.ts'
import { readEvents } from '../event.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, SESSIONS } from '../paths.ts'
import { sharedRemote, trackingRef } from '../remote.ts'
import { readSessions } from '../sessions.ts'
import type { Snapshot } from '../snapshot.ts'
import { visitedFolders } from '../visited.ts'
import { isRecord } from './event-texts.ts'
import { findByWords } from './find-by-words.ts'
import { Phrase } from './phrase.ts'
import { quotable, withoutQuotes } from './quotes.ts'
import type { Target } from './targets.ts'
import { tipScope } from './versions.ts'

/** What a purge takes besides its targets, and what it leaves. Each phrase here completes "It cannot reach". */

const ALWAYS = [
  "the agent's own transcript, and any session forked from one that held the text",
  'your own files and commits, and the names and addresses of authors',
  "forks, backups and a forge's cache, which may serve old commits by id",
  'other clones until they sync, and unreachable objects until `git gc --prune=now`',
]

const naming = (what: string, names: readonly string[]) => (names.length > 0 ? [`${what}: ${names.join(', ')}`] : [])

function leftOfSession(memory: Snapshot, { id: name, tombstones }: Target): string[] {
  const source = tombstones[0]?.source
  const forks = readSessions(memory, SESSIONS).filter(({ forkedFrom }) => source && forkedFrom === source)
  const events = readEvents(memory, INDEX_LOG, DECISION_LOG, DAY_LOG)
  const records = events.filter((event) => event.session === name && isRecord({ ...event }))
  return [
    ...naming(
      'these sessions, forked from it',
      forks.map((fork) => fork.name),
    ),
    ...naming(
      'these decisions and notes, recorded in it on purpose',
      records.map(({ id }) => id),
    ),
  ]
}

/** The other records and files that quote a target in full. */
export function quotesOf(memory: Snapshot, targets: readonly Target[]): { records: Target[]; files: Target[] } {
  // Several targets were found by a phrase, and whatever quotes one of them holds that phrase too.
  const [only, second] = targets
  const quotes = only && !second ? quotable(only.says) : []
  const found = quotes.slice(-1).flatMap((quote) => findByWords(tipScope(memory), new Phrase(quote)))
  const others = uniqueBy(found, ({ id }) => id).filter(
    ({ id, says }) => id !== only?.id && says.some((text) => withoutQuotes(text, quotes) !== text),
  )
  const isFile = ({ id }: Target) => id.includes('/')
  return { records: others.filter((target) => !isFile(target)), files: others.filter(isFile) }
}

/** Copies of the memory branch that this clone does not push to, such as one that was checked out. */
function otherCopies(clone: Clone): string[] {
  const branch = clone.config['memory.remote_ref'].replace(/^refs\/heads\//, '')
  const refs = [...readRefs(clone.repo, ['refs/heads', 'refs/remotes', 'refs/baton/remotes']).keys()]
  const isCopy = (ref: string) => ref.endsWith(`/${branch}`) || ref.startsWith('refs/baton/')
  return refs.filter((ref) => isCopy(ref) && !(sharedRemote(clone) && ref === trackingRef(clone)))
}

export const outOfReach = (
  clone: Clone,
  memory: Snapshot,
  targets: readonly Target[],
  quotingFiles: readonly Target[],
): string[] => [
  ...targets.flatMap((target) => (target.kind === 'session' ? leftOfSession(memory, target) : [])),
  ...naming(
    'these workflow artifacts, which quote it (purge its words to reach them)',
    quotingFiles.map(({ id }) => oneLine(id)),
  ),
  ...naming('these other copies of the memory, and the remotes that they came from', otherCopies(clone)),
  ...naming(
    'the parts of sessions that these other repositories captured (run the same there)',
    visitedFolders(clone.repo),
  ),
  ...ALWAYS,
]
