import { withoutRepeats } from '../knowledge/current.ts'
import type { History } from '../knowledge/history.ts'
import { type ItemSection, type StoredItem, sectionOf } from '../knowledge/items.ts'
import { type Standing, type StandingFields, standingFields } from '../knowledge/standing/standing.ts'
import { filesOf, type LinkIndex } from '../knowledge/standing/subject.ts'

/** A decision, or any other item, as `log`, `why` and `show` give it. */
export interface PresentedDecision extends StandingFields {
  id: string
  section: ItemSection
  text: string
  why: string | null
  inferred: boolean
  supersedes: string | null
  time: string
  author: string
  agent: string | null
  session: string | null
  branch: string | null
  /** The code commits that it or its repeats concern. */
  commits: string[]
  files: string[]
}

const REPEATS_TRACED = 10

export function presented(item: StoredItem & Standing, links: LinkIndex): PresentedDecision {
  const linked = [...(item.repeats ?? []).slice(-REPEATS_TRACED), item.id].flatMap(links.ofDecision)
  return {
    id: item.id,
    section: sectionOf(item),
    text: item.text,
    why: item.why ?? null,
    inferred: item.inferred,
    ...standingFields(item),
    supersedes: item.supersedes ?? null,
    time: item.time,
    author: item.author,
    agent: item.agent ?? null,
    session: item.session ?? null,
    branch: item.branch ?? null,
    commits: [...new Set(linked.map(({ commit }) => commit))],
    files: filesOf(item, links),
  }
}

/** One entry for each point, so there may be fewer than were given, and a recorded one in place of an inferred one. */
export async function present(history: History, items: readonly StoredItem[]): Promise<PresentedDecision[]> {
  const judged = await withoutRepeats(history.clone, history.memory, items, { evidence: history })
  return judged.map((item) => presented(item, history.links))
}
