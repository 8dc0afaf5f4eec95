import { type Item, isOfflineAt } from '../../conversation/summary.ts'
import { FAILED_REMEDY } from '../../distill/offline/disproved.ts'
import { rejectedIn } from '../../distill/offline/stance.ts'
import type { Session } from '../../memory/session-file.ts'
import { type Entry, isLesson, type Recorded } from './entry.ts'
import { isInOtherScript } from './substance.ts'
import { termLine, type topicOf } from './topics.ts'

/** The offline distiller takes many a remark for a lesson, so one that it inferred warns only against what it plainly turns down. */

const FIRST_CLAUSE = /^.*?(?=[,;] |\. | [-–—] |$)/
/** As in "Polling did not work, so I reverted it", where what was turned down is only an "it". */
const FAILED_SUBJECT = /^(.{3,60}?) (?:(?:did|does|would)(?: not|n['’]t)|broke|caused|failed|led to) /

function turnedDownIn(item: Item): string {
  const { text, section } = item
  const objects = rejectedIn(item).join(' ')
  if (section !== 'Dead ends') return objects
  if (text.startsWith(FAILED_REMEDY)) return FIRST_CLAUSE.exec(text.slice(FAILED_REMEDY.length))?.[0] ?? ''
  return isInOtherScript(text) ? text : `${objects} ${FAILED_SUBJECT.exec(text)?.[1] ?? ''}`.trim()
}

export function warningsOf(source: Session | Recorded, read: typeof topicOf): Entry['warnings'] {
  if ('record' in source) return {}
  return Object.fromEntries(
    source.items.flatMap((item, at) => {
      const against = isLesson(item) && (isOfflineAt(source, item.turn) ? turnedDownIn(item) : item.text)
      return against ? [[at, termLine(against, read)]] : []
    }),
  )
}
