import type { Clone } from './clone.ts'
import { ERRAND_MARK, type LogLine, logLinesOf } from './daily.ts'
import type { Draft } from './draft.ts'
import { parseEvent, readEvents, readSomeEvents } from './event.ts'
import { INDEX_HEADER } from './format.ts'
import {
  DECISION_LOG,
  dailyPath,
  dayLog,
  dayOf,
  dayOfPath,
  decisionLog,
  INDEX_FILE,
  INDEX_LOG,
  INTENTS,
  isSessionPath,
  isUnder,
  sessionFolder,
  sessionPath,
} from './paths.ts'
import { formatMemoryLine, memoryLinesOf } from './recorded.ts'
import { parseSessionHeader } from './session-file.ts'

function renderIndex(draft: Draft): void {
  const lines = memoryLinesOf(readEvents(draft, INDEX_LOG)).map((memoryLine) => `${formatMemoryLine(memoryLine)}\n`)
  draft.write(INDEX_FILE, INDEX_HEADER + lines.join(''))
}

function dailyLine({ kind, id, time, author, agent, errand, text }: LogLine): string {
  const label = kind === 'session' ? `session [${id}](../${sessionPath(id, time)})` : `${kind} ${id}`
  return `- ${time.slice(11, 16)} ${author}${agent ? ` (${agent})` : ''}, ${label}${errand ? ERRAND_MARK : ''}: ${text}\n`
}

export const formatDay = (day: string, lines: readonly LogLine[]): string =>
  `# ${day}\n\n${lines.map(dailyLine).join('')}`

function renderDay(draft: Draft, day: string): void {
  // A decision log covers a month.
  const events = readSomeEvents(draft, [dayLog(day), decisionLog(day)], (line) => line.includes(day))
  const sessions = [...draft.readAll(sessionFolder(day))].flatMap(
    ([path, text]) => (isSessionPath(path) && parseSessionHeader(path, text)) || [],
  )
  const lines = logLinesOf(sessions, events).filter(({ time }) => dayOf(time) === day)
  if (lines.length > 0) draft.write(dailyPath(day), formatDay(day, lines))
  else draft.remove(dailyPath(day))
}

/** A decision log covers a month, so the days that changed are those of the lines that came or went. */
function daysOfDecisions(draft: Draft, path: string): string[] {
  const before = new Set(draft.base.read(path)?.split('\n'))
  const after = new Set(draft.read(path)?.split('\n'))
  const differing = [...before, ...after].filter((line) => !before.has(line) || !after.has(line))
  return differing.flatMap((line) => parseEvent(line) ?? []).map(({ time }) => dayOf(time))
}

const daysTouchedBy = (draft: Draft, path: string): string[] =>
  isUnder(path, DECISION_LOG) ? daysOfDecisions(draft, path) : [dayOfPath(path) ?? []].flat()

/** Renders again each derived file whose records the draft changes, or that the draft itself touches. */
export async function renderDerivedFiles(clone: Clone, draft: Draft): Promise<void> {
  const changed = [...draft.edits.keys()]
  if (changed.some((path) => path === INDEX_FILE || isUnder(path, INDEX_LOG))) renderIndex(draft)
  for (const day of new Set(changed.flatMap((path) => daysTouchedBy(draft, path)))) renderDay(draft, day)
  if (changed.some((path) => isUnder(path, INTENTS))) await clone.renderIntents(draft, changed)
}
