import type { Standing } from '../knowledge/standing/standing.ts'
import type { Clone } from '../memory/clone.ts'
import { readSupersessions } from '../memory/decisions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { readDecisionLog } from '../review/log.ts'

/** Only this many decisions are checked against git, since checking takes far longer than drawing. */
const NEWEST_CHECKED = 1000

const TAGS: Partial<Record<Standing['state'], string>> = {
  'on-branch': 'not merged',
  elsewhere: 'unconfirmed',
  'files-gone': 'files gone',
  abandoned: 'abandoned',
  dropped: 'dropped',
  reverted: 'reverted',
}

/** By id, a word for each decision that may not hold. */
export async function standingsOf(clone: Clone, memory: Snapshot): Promise<Map<string, string>> {
  const standings = new Map<string, string>()
  for (const { id, state } of await readDecisionLog(clone, { limit: NEWEST_CHECKED })) {
    if (TAGS[state]) standings.set(id, TAGS[state])
  }
  for (const [retired] of readSupersessions(memory)) standings.set(retired, 'superseded')
  return standings
}
