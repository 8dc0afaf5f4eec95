import type { Clone } from '../../memory/clone.ts'
import { ERRAND_MARK, logLinesOf } from '../../memory/daily.ts'
import { recordedDecisions } from '../../memory/decisions.ts'
import { ordered, parseLog, readSomeEvents } from '../../memory/event.ts'
import { isRecent, readHandovers } from '../../memory/handovers.ts'
import { DECISION_LOG, dailyPath, dayLog, dayOf, sessionPath } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import { DIARY_ENTRY } from '../../memory/recorded.ts'
import { readSessions } from '../../memory/sessions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { compareText } from '../../util/text.ts'
import { isFuture, recency, TEAM_SLACK_MS } from '../../util/time.ts'
import type { Digest } from './digest.ts'

const MIN_LINES = 40
const OWN_LINES = 20
const DECISIONS_KEPT = 16
const DECISION_LOGS_READ = 16
const SESSION_LINK = /^[^\]]*, session \[[\w.-]+\]\(\.\.\/(sessions\/[\w./-]+\.md)\)/

/** From the logs of the latest months that have any. */
function newestDecisions(memory: Snapshot): Pick<Digest, 'decisions' | 'hasOlderDecisions'> {
  const logs = [...memory.list(DECISION_LOG).keys()].sort()
  const texts = memory.readAll(...logs.slice(-DECISION_LOGS_READ))
  // One more line is taken from each than can be kept, which tells whether there are older ones.
  const lastLines = (text: string) =>
    new Set(
      text
        .trimEnd()
        .split('\n')
        .slice(-DECISIONS_KEPT - 1),
    )
  const events = [...texts].flatMap(([path, text]) => {
    const late = lastLines(text)
    return parseLog(path, text, (line) => late.has(line))
  })
  const decisions = recordedDecisions(ordered(events))
  return {
    decisions: decisions.slice(-DECISIONS_KEPT),
    hasOlderDecisions: decisions.length > DECISIONS_KEPT || logs.length > DECISION_LOGS_READ,
  }
}

/** Reads a bounded part of the memory. The rendered daily logs serve only as an index to the records. */
export function digestOfNewestDays(clone: Clone, memory: Snapshot, past: readonly string[]): Digest {
  const wanted = Math.max(MIN_LINES, clone.config['brief.daily_lines'])
  const days = memory
    .children('daily')
    .flatMap((name) => /^(\d{4}-\d\d-\d\d)\.md$/.exec(name)?.[1] ?? [])
    .sort((a, b) => recency(a, TEAM_SLACK_MS) - recency(b, TEAM_SLACK_MS))
    .slice(-wanted)
  const logs = memory.readAll(...days.map(dailyPath))
  const everyLine = days.flatMap((day) =>
    (logs.get(dailyPath(day)) ?? '').split('\n').flatMap((text) => (text.startsWith('- ') ? { day, text } : [])),
  )
  // A script may run hundreds of errands a day, which would push all else out.
  const work = everyLine.filter(({ text }) => !text.includes(`.md)${ERRAND_MARK}: `))
  const lines = work.length > 0 ? work : everyLine
  const own = lines.filter(({ text }) => text.startsWith(clone.person.name, '- 00:00 '.length))
  const chosen = [...lines.slice(-wanted), ...own.slice(-OWN_LINES)]

  const paths = chosen.flatMap(({ text }) => SESSION_LINK.exec(text)?.[1] ?? [])
  const handovers = readHandovers(memory).filter((handover) => isRecent(handover.ended ?? handover))
  const handed = handovers.flatMap(({ session, data }) =>
    session && data.sessionStart ? sessionPath(session, data.sessionStart) : [],
  )
  const sessions = readSessions(memory, ...new Set([...paths, ...past, ...handed]))
  const chosenDays = new Set(chosen.map(({ day }) => day))
  const events = readSomeEvents(memory, [...chosenDays].map(dayLog), (line) => line.includes(DIARY_ENTRY))
  const log = logLinesOf(sessions, events)
    .filter(({ kind, time }) => kind === 'session' || chosenDays.has(dayOf(time)))
    .sort((a, b) => Number(isFuture(b.time, TEAM_SLACK_MS)) - Number(isFuture(a.time, TEAM_SLACK_MS)))
  const ownLog = log.filter((line) => isBy(line, clone.person)).slice(-OWN_LINES)
  const kept = log.filter((line, at) => at >= log.length - wanted || ownLog.includes(line))
  return {
    ...newestDecisions(memory),
    handovers,
    sessions: sessions.map(({ items: _, ...header }) => header).sort((a, b) => compareText(b.endedAt, a.endedAt)),
    itemsOf: (session) => sessions.find(({ name }) => name === session)?.items ?? [],
    log: kept,
  }
}
