import { readRef } from '../../git/refs.ts'
import type { Repo } from '../../git/repo.ts'
import { readHead } from '../../git/work-tree.ts'
import type { Harness } from '../../harness/harness.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { MEMORY_REF } from '../../memory/paths.ts'
import { MEMORY_NOTICE } from '../../memory/quote.ts'
import { sessionName } from '../../memory/session-name.ts'
import { Snapshot } from '../../memory/snapshot.ts'
import { wakeWorker } from '../../queue/wake.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { clearedSessions } from '../../sessions/seen.ts'
import { LOADED_VARIABLE } from '../brief/context.ts'
import type { RecallIndex } from '../index/entry.ts'
import { indexedTip, tryRecallIndex } from '../index/store.ts'
import { FILES_CONSIDERED, type Situation } from '../select/situation.ts'
import { type Line, underSources, withinBudget } from './lines.ts'
import { claim, type Reader, type Told } from './told.ts'

/** What recall at the prompt and at the file have in common. */

export interface Listener {
  repo: Repo
  harness: Harness
  reader: Reader
  /** How many more characters the agent takes from this hook. */
  room: number
  /** Opening a clone runs git, which a hook with nothing to say does not do. */
  openClone(): Promise<Clone>
}

/** A session knows its own past, and one that `run` loaded, until it is compacted. */
export function situationOf(repo: Repo, reader: Reader, told: Told): Situation {
  const remembers = !told.wasCompacted && !reader.subagent
  const known = [...(remembers ? [reader] : []), ...clearedSessions(repo, reader)]
  const loaded = (remembers && process.env[LOADED_VARIABLE]) || []
  let leftOut: Set<string> | undefined
  return {
    branch: readHead(repo).branch,
    files: told.touched.slice(0, FILES_CONSIDERED),
    briefed: told.briefed,
    // A name is a hash, which is not worked out until there is an entry to compare it with.
    isLeftOut(name) {
      leftOut ??= new Set(
        [known.map(({ agent, id }) => sessionName(agent, id)), [...privateSessionNames(repo)], loaded].flat(),
      )
      return leftOut.has(name)
    },
  }
}

export interface Glance<Found> {
  select(index: RecallIndex): Found
  tip?: string
  /** Undefined if the saved index is not of that tip. */
  found?: Found
}

/** Asks the index of this clone's own tip, with no run of git. */
export function glance<Found>(repo: Repo, select: (index: RecallIndex) => Found): Glance<Found> {
  const tip = readRef(repo, MEMORY_REF)
  return { select, tip, found: indexedTip(repo) === tip ? tryRecallIndex(new Snapshot(repo, tip), select) : undefined }
}

/** The same with what was fetched. What the index cannot answer at once is left unanswered, and the worker catches up. */
export async function lookUp<Found>(clone: Clone, glanced: Glance<Found>) {
  const memory = await readMemory(clone, { readOnly: true })
  if (glanced.found && memory.tip === glanced.tip) return { memory, found: glanced.found }
  const found = tryRecallIndex(memory, glanced.select)
  if (indexedTip(clone.repo) !== memory.tip) wakeWorker(clone.repo)
  return { memory, found }
}

const HINT = '(Check them against the code. More: baton show ID. If one is wrong: baton correct ID TEXT)'

/** What to print: as many of the lines as fit and as no other hook has told, or '' if that is none. */
export function tell(
  { repo, reader }: Listener,
  occasion: 'prompt' | 'file',
  heading: string,
  lines: readonly Line[],
  budget: number,
) {
  const opening = `${MEMORY_NOTICE}\n${heading}`
  const fitting = withinBudget(lines, budget - opening.length - HINT.length - 1)
  const won = fitting.length > 0 ? claim(repo, reader, occasion, fitting) : []
  return won.length > 0 ? [opening, ...underSources(won), HINT].join('\n') : ''
}
