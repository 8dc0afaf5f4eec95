import { readHead } from '../git/work-tree.ts'
import type { StoredItem } from '../knowledge/items.ts'
import type { Standing } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { MEMORY_NOTICE, quoted } from '../memory/quote.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { warnIfNotFetched } from '../memory/sync/state.ts'
import { pathsIn } from '../search/terms.ts'
import { privateSessionNames } from '../sessions/private.ts'
import type { SessionRef } from '../sessions/session-ref.ts'
import { UsageError } from '../util/errors.ts'
import { clip, oneLine } from '../util/text.ts'
import { withRecallIndex } from './index/store.ts'
import { forFiles, touchedFile } from './select/for-file.ts'
import { forPrompt } from './select/for-prompt.ts'
import { questionOf } from './select/question.ts'
import { underSources, withinBudget } from './tell/lines.ts'
import { readTold, type Told } from './tell/told.ts'
import { ITEMS_JUDGED, untold, type Vetted, vet } from './tell/vet.ts'

/** Recall for someone who asks. It is what the prompt hook would say, but nothing is held back as told or as cleared. */

export interface Recalled extends Pick<StoredItem, 'id' | 'text' | 'inferred' | 'author' | 'time'> {
  section: string
  why: string | null
  state: Standing['state']
  session: string | null
  branch: string | null
  score: number
  /** Why it ranks where it does. */
  reasons: string[]
}

interface Request {
  text: string
  explain?: boolean
  /** The session that asks. Its brief and the files that it has touched count. */
  session?: SessionRef
}

const HINT = '(More: baton show ID, or baton search WORDS)'
const NOTHING = 'Nothing is recorded that bears on this. `baton search` also finds single words and looser matches.'

function asRecalled({ item, candidate: { score, reasons } }: Vetted): Recalled {
  const {
    id,
    text,
    inferred,
    author,
    time,
    state,
    section = 'Decisions',
    why = null,
    session = null,
    branch = null,
  } = item
  return {
    id,
    section,
    text,
    why,
    inferred,
    author,
    time,
    state,
    session,
    branch,
    score: Number(score.toPrecision(3)),
    reasons,
  }
}

function explained(line: Vetted): Vetted {
  const { score, reasons } = line.candidate
  return { ...line, text: `${line.text}\n${quoted(`  Score ${score.toFixed(2)}: ${reasons.join('; ')}`)}` }
}

export async function askMemory(clone: Clone, memory: Snapshot, { text, explain, session }: Request) {
  const { repo } = clone
  const question = questionOf(text)
  if (question.sought.length === 0) {
    throw new UsageError(`"${clip(oneLine(text), 80)}" names no subject to recall.`, {
      hint: 'For example: baton recall "why do uploads retry?"',
    })
  }
  warnIfNotFetched(clone)
  const kept = privateSessionNames(repo)
  const { touched: files = [], briefed = [] }: Partial<Told> = session ? readTold(repo, session) : {}
  const situation = { branch: readHead(repo).branch, files, briefed, isLeftOut: (name: string) => kept.has(name) }
  const named = pathsIn(text)
    .map((path) => touchedFile(repo.root, path))
    .filter(({ path }) => !/^([/\\]|\w:)|\.\./.test(path))
  const budget = clone.config['recall.prompt_budget']
  const candidates = withRecallIndex(memory, (index) => [
    ...forPrompt(index, question, situation, true),
    ...forFiles(index, named, situation),
  ])
  const limit = Math.max(ITEMS_JUDGED, budget / 140)
  const vetted = await vet(clone, memory, untold(candidates, new Set(), limit), { agent: session?.agent, quick: false })
  const fitting = withinBudget(vetted, budget - MEMORY_NOTICE.length - HINT.length - 1)
  // A budget too small for any line must not pass for an empty memory.
  const lines = fitting.length > 0 ? fitting : vetted.slice(0, 1)
  const shown = underSources(explain ? lines.map(explained) : lines)
  return { items: lines.map(asRecalled), text: lines.length > 0 ? [MEMORY_NOTICE, ...shown, HINT].join('\n') : NOTHING }
}
