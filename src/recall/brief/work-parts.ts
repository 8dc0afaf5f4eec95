import { renderItems } from '../../conversation/summary.ts'
import type { Handover } from '../../memory/handovers.ts'
import type { Session } from '../../memory/session-file.ts'
import { isTrunkName } from '../../util/trunks.ts'
import { checkSessions } from './checked.ts'
import type { ChosenSessions } from './choose-sessions.ts'
import type { BriefContext } from './context.ts'
import { essenceOf } from './essence.ts'
import { continuingPart, earlierSessionsParts, takenPart } from './handover-notes.ts'
import { handoverParts } from './handover-part.ts'
import { atMost, type Part } from './layout.ts'
import { AFTER_COMPACTION, sessionPart } from './session-part.ts'

/** The parts of the brief that are sessions. */

/** The most of the budget for each session that is continued, in order. Work that is only recent gets less. */
const PORTIONS = { related: [0.45, 0.25, 0.17, 0.13, 0.1], recent: [0.3, 0.17, 0.13, 0.1, 0.1] }
/** A session's heading and byline need room too, however small the budget. */
const MIN_ROOM = 700

interface WorkParts {
  /** The compacted session and the handover, which open the brief. */
  leading: Part[]
  continued: Part[]
  /** The names of all these sessions. */
  shown: string[]
}

export async function workParts(
  context: BriefContext,
  chosen: ChosenSessions,
  handovers: Handover[],
  changed: readonly string[],
  budget: number,
): Promise<WorkParts> {
  const { branch } = context.head
  const isRelated = (session: Session) =>
    (branch !== undefined && session.branch === branch && !isTrunkName(branch)) ||
    session.files.some((file) => changed.includes(file))
  const { handed, last, earlier, teammates } = chosen
  const own = chosen.own && {
    ...chosen.own,
    items: chosen.own.items.filter(({ section }) => AFTER_COMPACTION.includes(section)),
  }
  const under = (heading: string, session: Session) => ({
    heading,
    session: essenceOf(session, session === last, isRelated(session)),
  })
  const isLater = ({ endedAt }: Session) => last !== undefined && endedAt > last.endedAt
  const headed = [
    ...(last ? [under('# Your last session', last)] : []),
    ...teammates.map((session) => under("# A teammate's session", session)),
    ...earlier.map((session) => under(`# ${isLater(session) ? 'A later' : 'An earlier'} session of yours`, session)),
  ]
  // What a short session on this work leaves of its portion goes to the next one on it.
  let unused = 0
  const continued = headed.map((each, at) => {
    const isOnThisWork = isRelated(each.session)
    const portion = (PORTIONS[isOnThisWork ? 'related' : 'recent'][at] ?? 0) + (isOnThisWork ? unused : 0)
    if (isOnThisWork) unused = Math.max(0, portion - (MIN_ROOM + renderItems(each.session.items).length) / budget)
    return { ...each, share: (own ? 40 : 100) * portion, room: Math.max(MIN_ROOM, Math.floor(budget * portion)) }
  })
  const whole = [own, handed].flatMap((session) => (session ? { session, room: budget } : []))
  const checked = await checkSessions(context, [...whole, ...continued])
  const [checkedOwn, checkedHanded] = [own, handed].map((session) => session && checked.get(session.name))
  return {
    leading: [
      ...(checkedOwn ? [sessionPart('# This session, before it was compacted', checkedOwn, 120)] : []),
      ...handoverParts(handovers, checkedHanded, own ? 35 : 120),
      ...(await earlierSessionsParts(context, handovers[0])),
      takenPart(context),
      ...(handed ? [] : continuingPart(context, chosen)),
    ],
    continued: continued.flatMap(({ heading, session: { name }, share, room }) => {
      const session = checked.get(name)
      return session ? atMost(room, sessionPart(heading, session, share)) : []
    }),
    shown: [...checked.keys()],
  }
}
