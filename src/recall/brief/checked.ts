import { withStanding } from '../../knowledge/standing/check.ts'
import { describeStanding, type Standing, stillHolds } from '../../knowledge/standing/standing.ts'
import { indexLinks } from '../../knowledge/standing/subject.ts'
import { type LogLine, logLinesOf } from '../../memory/daily.ts'
import { inferredDecisions, recordedDecisions, supersessionsAmong } from '../../memory/decisions.ts'
import type { AuditEvent } from '../../memory/event.ts'
import type { Session } from '../../memory/session-file.ts'
import type { ChosenSessions } from './choose-sessions.ts'
import type { BriefContext } from './context.ts'

export interface CheckedSession extends Session {
  /** Why some of its decisions were left out. */
  retired: Standing['state'][]
}

interface Checked {
  own?: CheckedSession
  handed?: CheckedSession
  last?: CheckedSession
  teammates: CheckedSession[]
  log: LogLine[]
}

/** Leaves out the decisions that no longer hold, and marks those that do not hold here yet. */
export async function checked(
  context: BriefContext,
  chosen: ChosenSessions,
  queued: readonly AuditEvent[],
): Promise<Checked> {
  const { clone, digest, head } = context
  const { own, handed, last, teammates } = chosen
  const waiting = queued.filter(({ id }) => !digest.log.some((line) => line.id === id))
  const recorded = [...digest.decisions, ...recordedDecisions(waiting)]
  const inferred = [own, handed, last, ...teammates].flatMap((session) => (session ? inferredDecisions(session) : []))
  const ties = {
    links: indexLinks(digest.links),
    branchRecords: () => digest.branchRecords,
    supersessions: [...digest.supersessions, ...supersessionsAmong(recorded)],
  }
  const decisions = await withStanding(clone, [...recorded, ...inferred], ties, head)

  function marked<Each extends { text: string }>(each: Each, decision: (typeof decisions)[number] | undefined): Each[] {
    if (decision && !stillHolds(decision)) return []
    const isPlain =
      !decision ||
      ['current', 'merged'].includes(decision.state) ||
      (decision.state === 'on-branch' && decision.branch === head.branch)
    return [isPlain ? each : { ...each, text: `[${describeStanding(decision, decision.branch)}] ${each.text}` }]
  }

  function check(session: Session): CheckedSession {
    const made = decisions.filter((decision) => decision.inferred && decision.session === session.name)
    // Items of every section are matched, since the goal or an instruction may have the same text as a decision.
    const items = session.items.flatMap((item) =>
      marked(
        item,
        made.find(({ text }) => text === item.text),
      ),
    )
    return {
      ...session,
      items,
      retired: [...new Set(made.flatMap((decision) => (stillHolds(decision) ? [] : decision.state)))],
    }
  }

  return {
    own: own && check(own),
    handed: handed && check(handed),
    last: last && check(last),
    teammates: teammates.map(check),
    log: [...digest.log, ...logLinesOf([], waiting)].flatMap((line) =>
      marked(
        line,
        decisions.find(({ id }) => id === line.id),
      ),
    ),
  }
}
