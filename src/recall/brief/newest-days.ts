import { branchRecordsAmong } from '../../memory/branch-records.ts'
import type { Clone } from '../../memory/clone.ts'
import { ERRAND_MARK, logLinesOf } from '../../memory/daily.ts'
import { recordedDecisions, supersessionsAmong } from '../../memory/decisions.ts'
import { readSomeEvents } from '../../memory/event.ts'
import { isRecent, readHandovers } from '../../memory/handovers.ts'
import { linksAmong } from '../../memory/links.ts'
import { dailyPath, dayLog, dayOf, decisionLog, INDEX_LOG, sessionPath } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import { DECISION_RECORDED, formatMemoryLine, memoryLinesOf } from '../../memory/recorded.ts'
import { readSessions } from '../../memory/sessions.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { compareText } from '../../util/text.ts'
import { isFuture, recency, TEAM_SLACK_MS } from '../../util/time.ts'
import type { Digest, OwnPast } from './digest.ts'

const MEMORY_LINES_KEPT = 300
const MIN_LINES = 40
const OWN_LINES = 20
const LATEST_LOGS = 10
const SESSION_LINK = /^[^\]]*, session \[[\w.-]+\]\(\.\.\/(sessions\/[\w./-]+\.md)\)/

/** The folders of the day logs of that day's month and of this one. */
const monthsSince = (day: string | undefined): string[] => [
  ...new Set([day ?? [], new Date().toISOString()].flat().map((time) => dayLog(time).slice(0, -'/DD'.length))),
]

/** Reads a bounded part of the memory. The rendered daily logs serve only as an index to the records. */
export function digestOfNewestDays(clone: Clone, memory: Snapshot, past: OwnPast): Digest {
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
  const sessions = readSessions(memory, ...new Set([...paths, ...past.paths, ...handed]))
  const chosenDays = new Set(chosen.map(({ day }) => day))
  // The newest logs are read too, since a link or a superseding decision may come on a day with
  // no line in the daily log.
  const later = [...memory.list(...monthsSince(days.at(-1))).keys()].sort().slice(-LATEST_LOGS)
  const folders = [...chosenDays].flatMap((day) => [dayLog(day), decisionLog(day)])
  const mayMatter = (line: string) =>
    line.includes(`"type":"${DECISION_RECORDED}"`)
      ? line.includes('"supersedes"') || [...chosenDays].some((day) => line.includes(day))
      : !line.includes('"type":"session.')
  const events = readSomeEvents(memory, [INDEX_LOG, ...new Set([...folders, ...later])], mayMatter)
  const log = logLinesOf(sessions, events)
    .filter(({ kind, time }) => kind === 'session' || chosenDays.has(dayOf(time)))
    .sort((a, b) => Number(isFuture(b.time, TEAM_SLACK_MS)) - Number(isFuture(a.time, TEAM_SLACK_MS)))
  const ownLog = log.filter((line) => isBy(line, clone.person)).slice(-OWN_LINES)
  const memoryLines = memoryLinesOf(events)
  const kept = log.filter((line, at) => at >= log.length - wanted || ownLog.includes(line))
  const recorded = recordedDecisions(events)
  const decisions = recorded.filter(({ id }) => kept.some((line) => line.id === id))
  const wantedIds = new Set([
    ...sessions.map(({ name }) => name),
    ...decisions.flatMap(({ id, session }) => [id, session]),
  ])
  const links = [
    ...past.links,
    ...linksAmong(events).map(({ commit, session, data }) => ({
      commit,
      session,
      files: data.files,
      decisions: data.decisions.map(({ id }) => id),
    })),
  ].filter((link) => [link.session, ...link.decisions].some((id) => wantedIds.has(id)))
  const linked = new Set(links.map(({ commit }) => commit))
  // The worker may not have run since a decision was forgotten.
  const forgotten = past.supersessions.length > 0 ? memory.forgotten() : undefined
  return {
    decisions,
    links,
    branchRecords: branchRecordsAmong(events).filter(({ commits }) => commits.some((id) => linked.has(id))),
    supersessions: [...past.supersessions.filter(([, by]) => !forgotten?.has(by)), ...supersessionsAmong(recorded)],
    memoryLines: memoryLines
      .slice(-MEMORY_LINES_KEPT)
      .map((memoryLine) => ({ id: memoryLine.id, line: formatMemoryLine(memoryLine) })),
    memoryLineCount: memoryLines.length,
    handovers,
    sessions: sessions.map(({ items: _, ...header }) => header).sort((a, b) => compareText(b.endedAt, a.endedAt)),
    itemsOf: (session) => sessions.find(({ name }) => name === session)?.items ?? [],
    log: kept,
  }
}
