import type { Amendments } from '../knowledge/amended.ts'
import { asTheyStand } from '../knowledge/current.ts'
import type { History } from '../knowledge/history.ts'
import { describeStanding, type Standing, stillHolds } from '../knowledge/standing/standing.ts'
import type { Decision } from '../memory/decisions.ts'
import type { Standing as ShownStanding } from './model.ts'

/** Checking a decision against git takes far longer than drawing it, so older ones are checked only if amended. */
const NEWEST_CHECKED = 1000

const MEANINGS: Record<Standing['state'], string> = {
  current: 'It holds. It was made on the main branch, and has no commit of its own.',
  merged: 'It holds. Its work is on the main branch.',
  'on-branch': 'It holds on its branch, which is not merged yet.',
  elsewhere: 'This clone has neither its branch nor its commits, so the work is unpushed or was given up.',
  'files-gone': 'It may be out of date, since code that it is about was deleted later.',
  abandoned: 'It no longer holds. Its branch was deleted unmerged.',
  dropped: 'It no longer holds. Its commits were taken off their branch.',
  reverted: 'It no longer holds. Its commits were reverted.',
  superseded: 'It no longer holds. A later decision replaced it.',
  retired: 'It no longer holds. Someone retired it.',
  done: 'It has been done.',
}

export function shownStanding(decision: Decision & Standing): ShownStanding {
  const { state, retired, corrected, by, branch } = decision
  const details = [retired?.why && `Their reason: ${retired.why}`, corrected && `It first said: ${corrected.was}`]
  return {
    label: describeStanding(decision, branch),
    meaning: [MEANINGS[state], ...details].filter(Boolean).join(' '),
    holds: stillHolds(decision),
    by: state === 'superseded' ? by : undefined,
  }
}

/** `all` and the result are newest first. */
export function checkDecisions(history: History, all: readonly Decision[], amendments: Amendments) {
  const isAmended = (decision: Decision) =>
    amendments.of(decision).length + amendments.supersedersOf(decision).length > 0
  const checked = all.filter((decision, at) => at < NEWEST_CHECKED || isAmended(decision))
  return asTheyStand(history.clone, history.memory, checked, { evidence: history })
}
