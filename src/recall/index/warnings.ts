import { type Item, isOfflineAt } from '../../conversation/summary.ts'
import { FAILED_REMEDY } from '../../distill/offline/disproved.ts'
import { rejectedIn } from '../../distill/offline/stance.ts'
import type { Session } from '../../memory/session-file.ts'
import { type Entry, isLesson, type Recorded } from './entry.ts'
import { termLine } from './topics.ts'

/** The offline distiller takes many a remark for a lesson, so one that it inferred warns only against what it plainly turns down. */

/** A remedy is named as its sentence opens. */
const REMEDY_LENGTH = 50

const turnedDownIn = (item: Item): string =>
  item.text.startsWith(FAILED_REMEDY)
    ? item.text.slice(FAILED_REMEDY.length).slice(0, REMEDY_LENGTH)
    : rejectedIn(item).join(' ')

export function warningsOf(source: Session | Recorded): Entry['warnings'] {
  if ('record' in source) return {}
  return Object.fromEntries(
    source.items.flatMap((item, at) => {
      const against = isLesson(item) && (isOfflineAt(source, item.turn) ? turnedDownIn(item) : item.text)
      return against ? [[at, termLine(against)]] : []
    }),
  )
}
