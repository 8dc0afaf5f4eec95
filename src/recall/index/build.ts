import type { StoredItem } from '../../knowledge/items.ts'
import { teamLogOf } from '../../knowledge/rules/team-log.ts'
import { recordedDecisions } from '../../memory/decisions.ts'
import { ordered, parseLog } from '../../memory/event.ts'
import { DAY_LOG, isLogPath, isSessionPath, isUnder } from '../../memory/paths.ts'
import { DIARY_ENTRY, diaryOf, withReason } from '../../memory/recorded.ts'
import { parseSession, type Session } from '../../memory/session-file.ts'
import { recency, TEAM_SLACK_MS } from '../../util/time.ts'
import { type Entry, type Recorded, SEGMENT_KEY, type SegmentHead } from './entry.ts'
import { postingsOf } from './postings.ts'
import { substanceOf } from './substance.ts'
import { type Topic, termLine, topicOf } from './topics.ts'
import { warningsOf } from './warnings.ts'

export function asEntry(record: StoredItem): Recorded {
  const { author, email, branch, time, files, section = 'Decisions' } = record
  const isLesson = section === 'Decisions' || section === 'Dead ends'
  const item = { text: withReason(record), turn: 0, speaker: 'user', rank: 1 } as const
  return {
    record,
    author,
    email,
    branch,
    endedAt: time,
    files,
    items: [{ ...item, section: isLesson ? section : 'Context' }],
  }
}

function recordsOf(unit: string, texts: Map<string, string>): StoredItem[] {
  // Most day logs hold only the life cycle of sessions.
  if (isUnder(unit, DAY_LOG) && !texts.get(unit)?.includes(DIARY_ENTRY)) return []
  const events = ordered([...texts].flatMap(([path, text]) => (isLogPath(path) ? parseLog(path, text) : [])))
  const written = { inferred: false, files: [] }
  const diary = diaryOf(events).map(({ id, time, author, email, session, data: { text } }): StoredItem => {
    return { ...written, section: 'Diary', id, time, author, email, session, text }
  })
  const lines = teamLogOf(events).rules.flatMap(({ id, time, author, email, text, scope }): StoredItem[] =>
    scope === 'team' ? [{ ...written, section: 'Memory', id, time, author, email, text }] : [],
  )
  return [...recordedDecisions(events), ...diary, ...lines]
}

function entriesOf(unit: string, texts: Map<string, string>): (Session | Recorded)[] {
  if (!isSessionPath(unit)) return recordsOf(unit, texts).map(asEntry)
  const session = parseSession(unit, texts.get(unit) ?? '')
  return session && !session.errand ? [session] : []
}

export const indexed = (each: Session | Recorded, read = topicOf): Entry => ({
  ...each,
  terms: each.items.map(({ text }) => termLine(text, read)),
  substance: each.items.map((item) => substanceOf(item)),
  warnings: warningsOf(each, read),
})

/** All that one segment holds. */
export function segmentOf(units: Map<string, Map<string, string>>): {
  head: SegmentHead
  values: Map<string, unknown>
} {
  const topics = new Map<string, Topic>()
  function knownTopicOf(token: string): Topic {
    const topic = topics.get(token) ?? topicOf(token)
    topics.set(token, topic)
    return topic
  }
  const filled = [...units]
    .map(([unit, texts]) => ({ unit, held: entriesOf(unit, texts) }))
    .filter(({ held }) => held.length > 0)
  const rows = filled
    .flatMap(({ held }, unit) =>
      held.map((each) => ({ unit, entry: indexed(each, knownTopicOf), time: recency(each.endedAt, TEAM_SLACK_MS) })),
    )
    .sort((a, b) => b.time - a.time)
  const head: SegmentHead = { size: rows.length, newest: rows[0]?.time ?? 0 }
  const values = new Map<string, unknown>([
    ...postingsOf(rows.map(({ entry }) => entry)),
    ...rows.map(({ entry }, number) => [SEGMENT_KEY.entry(number), entry] as const),
    [SEGMENT_KEY.units, filled.map(({ unit }) => unit)],
    [SEGMENT_KEY.unitOfEntry, rows.map(({ unit }) => unit)],
  ])
  return { head, values }
}
