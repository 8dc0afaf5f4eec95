import { basename } from 'node:path'
import { readEvents } from '../memory/event.ts'
import { derivedId, newEvent } from '../memory/mint.ts'
import { dayLog, INDEX_FILE, INDEX_LOG } from '../memory/paths.ts'
import { DIARY_ENTRY, MEMORY_LINE_ADDED, unremovedMemoryLines } from '../memory/recorded.ts'
import { parseDay } from '../sessions/filter.ts'
import { groupBy } from '../util/collections.ts'
import { LIMITS } from '../util/limits.ts'
import { entriesOf, splitFrontMatter, underHeadings } from '../util/markdown-entries.ts'
import { reportProgress } from '../util/progress.ts'
import { plural } from '../util/text.ts'
import { MINUTE_MS } from '../util/time.ts'
import { type Importable, tally } from './importable.ts'
import { isNamed, type Reader } from './reader.ts'

/** `MEMORY.md` becomes memory lines, and each `YYYY-MM-DD.md` that day's diary. */

interface Line {
  id: string
  text: string
}

export const dayOfFile = (path: string): string | undefined =>
  parseDay(/^(\d{4}-\d\d-\d\d)(?!\d).*\.md$/i.exec(basename(path))?.[1] ?? '')

const PIECE = new RegExp(`\\S.{0,${LIMITS.noteCharacters / 2 - 1}}(?=\\s|$)|\\S{${LIMITS.noteCharacters / 2}}`, 'gsu')

/** An entry that is too long for one line becomes several. */
function linesOf(reader: Reader, text: string, ...key: string[]): Line[] {
  const line = reader.storableLine(text)
  const pieces = line.length > LIMITS.noteCharacters ? (line.match(PIECE) ?? []) : [line].filter(Boolean)
  const whole = reader.keyOf(text)
  return pieces.map((piece, at) => ({ id: derivedId('imported', ...key, whole, String(at)), text: piece }))
}

/** The entries of a file, without its title among their headings. */
function entriesIn(reader: Reader, path: string): { headings: string[]; text: string }[] {
  // Redacted whole, since a secret may span entries.
  const entries = entriesOf(reader.clone.redact(splitFrontMatter(reader.text(path) ?? '').body))
  const title = entries.flatMap(({ headings }) => headings).find(({ level }) => level === 1)
  return entries.map(({ headings, text }) => ({
    headings: headings.filter((heading) => heading !== title).map((heading) => heading.text),
    text,
  }))
}

const memoryLinesIn = (reader: Reader, path: string): Line[] =>
  entriesIn(reader, path).flatMap(({ headings, text }) =>
    linesOf(reader, underHeadings(headings, text), MEMORY_LINE_ADDED),
  )

const CLOCK =
  /^[*[(`]*(?:\d{4}-\d\d-\d\d[T ])?([01]?\d|2[0-3]):([0-5]\d)(?::[0-5]\d)?Z?(?: ?([ap])m\b)?(?: UTC)?[*\])`:]*(?:\s+(?:[-–—|:]\s+)?|$)/i

/** The time of day that a text opens with, in minutes, and the rest of it. */
function splitClock(text: string): { minutes?: number; rest: string } {
  const [clock, hours, minutes, half] = CLOCK.exec(text) ?? []
  if (!clock) return { rest: text }
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours)
  return { minutes: hour * 60 + Number(minutes), rest: text.slice(clock.length) }
}

/** An entry with no time of its own has that of its heading, or of the entry before it. */
function diaryIn(reader: Reader, path: string, day: string): (Line & { time: string })[] {
  let minutes = 0
  return entriesIn(reader, path)
    .flatMap(({ headings, text }) => {
      const parts = [...headings.filter((heading) => heading !== day), text].map(splitClock)
      minutes = parts.findLast((part) => part.minutes !== undefined)?.minutes ?? minutes
      const texts = parts.map(({ rest }) => rest)
      const entry = texts.at(-1) && underHeadings(texts.slice(0, -1), texts.at(-1) ?? '')
      return linesOf(reader, entry ?? '', day, String(minutes)).map((line) => ({ ...line, minutes }))
    })
    .map(({ minutes, ...line }, at) => {
      // The log is sorted by time, so each entry is a millisecond after the one before it.
      return {
        ...line,
        time: new Date(Date.parse(day) + minutes * MINUTE_MS + Math.min(at, MINUTE_MS - 1)).toISOString(),
      }
    })
}

export function readMemoryFolder(reader: Reader, path: string, files: readonly string[]): Importable {
  const memoryLines: Line[] = []
  const diary: (Line & { time: string })[] = []
  for (const file of files) {
    const day = dayOfFile(file)
    if (day) diary.push(...diaryIn(reader, file, day))
    else if (isNamed(basename(file), INDEX_FILE)) memoryLines.push(...memoryLinesIn(reader, file))
    else reader.leaveOut(file, `it is neither ${INDEX_FILE} nor a day's log, named as YYYY-MM-DD.md`)
  }
  return {
    kind: 'memory-folder',
    path,
    draft(draft, actor) {
      const standing = new Set(unremovedMemoryLines(readEvents(draft, INDEX_LOG)).map(({ data }) => data.text))
      const fresh = memoryLines.filter(({ text }) => !standing.has(text))
      const lines = draft.append(
        INDEX_LOG,
        ...fresh.map(({ id, text }) => newEvent(actor, MEMORY_LINE_ADDED, { text }, id)),
      )

      const events = diary.map(({ id, text, time }) => ({ ...newEvent(actor, DIARY_ENTRY, { text }, id), time }))
      const days = [...groupBy(events, ({ time }) => dayLog(time))]
      const entries = days.flatMap(([folder, own], at) => {
        reportProgress('Importing days', at, days.length)
        return draft.append(folder, ...own)
      })
      return {
        subject: `memory: import ${plural(lines.length, 'line')} and ${plural(entries.length, 'diary entry', 'diary entries')}`,
        tallies: [
          tally('memory line', lines.length, memoryLines.length),
          tally('diary entry', entries.length, diary.length),
        ],
      }
    },
  }
}
