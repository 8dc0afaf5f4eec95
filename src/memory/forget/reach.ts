import { readRefs } from '../../git/refs.ts'
import { oneLine } from '../../util/text.ts'
import type { Clone } from '../clone.ts'
import { readEvents } from '../event.ts'
import { DAY_LOG, DECISION_LOG, INDEX_LOG, INTENTS, isLogPath, SESSIONS } from '../paths.ts'
import { readSessions } from '../sessions.ts'
import type { Snapshot } from '../snapshot.ts'
import { sharedRemote, trackingRef } from '../source.ts'
import { OWN_RECORDS } from './eraser.ts'
import type { Target } from './find.ts'
import { quotable, withoutQuotes } from './quotes.ts'

/** What a purge leaves. Each is a phrase that completes "It cannot reach". */

const ALWAYS = [
  "the agent's own transcript, and any session forked from one that held the text",
  "forks, backups and a forge's cache, which may serve old commits by id",
  'other clones until they sync, and unreachable objects until `git gc --prune=now`',
]

const naming = (what: string, names: readonly string[]) => (names.length > 0 ? [`${what}: ${names.join(', ')}`] : [])

function leftOfSession(memory: Snapshot, { id: name, tombstones }: Target): string[] {
  const source = tombstones[0]?.source
  const forks = readSessions(memory, SESSIONS).filter(({ forkedFrom }) => source && forkedFrom === source)
  const events = readEvents(memory, INDEX_LOG, DECISION_LOG, DAY_LOG)
  const records = events.filter(({ type, session }) => session === name && OWN_RECORDS.includes(type))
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

function quotingArtifacts(memory: Snapshot, { says }: Target): string[] {
  const quotes = quotable(says)
  return [...memory.readAll(INTENTS)].flatMap(([path, text]) =>
    !isLogPath(path) && !path.endsWith('/state.md') && withoutQuotes(text, quotes) !== text ? oneLine(path) : [],
  )
}

/** Copies of the memory branch that this clone does not push to, such as one that was checked out. */
function otherCopies(clone: Clone): string[] {
  const branch = clone.config['memory.remote_ref'].replace(/^refs\/heads\//, '')
  const refs = [...readRefs(clone.repo, ['refs/heads', 'refs/remotes', 'refs/baton/remotes']).keys()]
  const isCopy = (ref: string) => ref.endsWith(`/${branch}`) || ref.startsWith('refs/baton/')
  return refs.filter((ref) => isCopy(ref) && !(sharedRemote(clone) && ref === trackingRef(clone)))
}

export const outOfReach = (clone: Clone, memory: Snapshot, target: Target): string[] => [
  ...(target.kind === 'session' ? leftOfSession(memory, target) : []),
  ...naming('these workflow artifacts, which quote it', quotingArtifacts(memory, target)),
  ...naming('these other copies of the memory, and the remotes that they came from', otherCopies(clone)),
  ...ALWAYS,
]
