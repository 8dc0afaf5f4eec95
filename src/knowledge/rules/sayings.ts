/** What users said, as far as the stored sessions have it. */
import { type Item, isOfflineAt } from '../../conversation/summary.ts'
import { USER_MARK } from '../../distill/keep-requests.ts'
import { standingRuleScore } from '../../distill/offline/classifier/shipped.ts'
import { sentencesOf } from '../../distill/offline/sentences.ts'
import { requestsIn } from '../../distill/requests.ts'
import { wordingOf } from '../../distill/topics.ts'
import type { Clone } from '../../memory/clone.ts'
import { itemId } from '../../memory/item-ids.ts'
import { isSessionPath, SESSIONS } from '../../memory/paths.ts'
import { openProjection, type Projection } from '../../memory/projection.ts'
import { parseSession, type Session } from '../../memory/session-file.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { firstOf, groupBy, uniqueBy } from '../../util/collections.ts'
import { compareText } from '../../util/text.ts'
import { recency, TEAM_SLACK_MS } from '../../util/time.ts'
import { amendmentsOf } from '../amended.ts'
import type { Saying } from './asks.ts'
import type { Mentions } from './mine.ts'
import { inCommonWords } from './practice.ts'

interface Row extends Pick<Session, 'name' | 'id' | 'forkedFrom' | 'email' | 'branch' | 'endedAt'> {
  sayings: Omit<Saying, 'session' | 'email' | 'branch' | 'time'>[]
  /** The rest of what its user said. */
  remarks: string
}

/** The distiller words these itself, from an option or an offer of the agent's that the user took. */
const AGENTS_WORDS = /^(?:Chose|Agreed|Work on|Put off|Plan|Implement the plan|Proposed): /
const MAX_REMARKS = 800

/** The part of an item that the user typed, if any. */
function typedIn(session: Session, { text, speaker, section, turn, places }: Item): string {
  if (speaker !== 'user' || section === 'Context') return ''
  // A model's item is a paraphrase.
  if (!isOfflineAt(session, turn) && !text.startsWith(USER_MARK)) return ''
  const said = text.replace(USER_MARK, '').replace(/^\/[\w:.-]+ /, '')
  const isFromReply = places?.some((place) => /^\d+r/.test(place))
  if (AGENTS_WORDS.test(said) || said.startsWith('/') || (isFromReply && !places?.some((place) => /^\d+p/.test(place))))
    return ''
  // An arrow joins a request to its outcome, or a question of the agent's to the option that was picked.
  const [asked = '', answer] = said.split(' → ')
  return answer === undefined || isFromReply ? asked : /^[a-z]/.test(answer) ? answer : ''
}

function rowOf(session: Session): Row {
  const { name, id, forkedFrom, email, branch, endedAt, items } = session
  const firstTurn = Math.min(...items.map(({ turn }) => turn))
  const said = items.flatMap((item) => sentencesOf(typedIn(session, item)).map((text) => ({ item, text })))
  const byTurn = groupBy(said, ({ item }) => item.turn)
  const requests = said.filter(({ text }) => requestsIn(text).length > 0)
  const sayings = uniqueBy(requests, ({ text }) => text).map(({ item, text }) => ({
    item: itemId(name, item),
    text,
    turn: item.turn,
    opens: item.turn === firstTurn,
    among: byTurn.get(item.turn)?.length ?? 1,
    ruleOdds: Number(standingRuleScore(text).toFixed(2)),
  }))
  const remarks = said.flatMap((each) => (requests.includes(each) ? [] : each.text)).join('\n')
  return { name, id, forkedFrom, email, branch, endedAt, sayings, remarks: remarks.slice(0, MAX_REMARKS) }
}

/** A script sends the same prompt in every run. */
const isScripted = ({ errand, automation, items }: Session) =>
  errand || (automation && new Set(items.map(({ turn }) => turn)).size <= 1)

const SAYINGS: Projection<Row> = {
  name: 'sayings-2',
  folders: [SESSIONS],
  keysOf: ({ email }) => [email.toLowerCase()],
  rowsOf(path, text) {
    const session = isSessionPath(path) ? parseSession(path, text) : undefined
    const row = session && !isScripted(session) ? rowOf(session) : undefined
    return row?.sayings.length ? [row] : []
  },
}

/** What is still asked for recurs in recent sessions, so mining costs the same at any size. */
const NEWEST = { ofTheTeam: 600, ofThisPerson: 300 }

/** A fork repeats what was said before it. */
function withoutForkedCopies(rows: readonly Row[]): Row[] {
  const byId = new Map(rows.map((row) => [row.id, row]))
  return rows.map((row) => {
    const inherited = new Set(byId.get(row.forkedFrom ?? '')?.sayings.map(({ text }) => text))
    return { ...row, sayings: row.sayings.filter(({ text }) => !inherited.has(text)) }
  })
}

function mentionsIn(rows: readonly Row[]): Mentions {
  const counts = new Map<string, number>()
  for (const { sayings, remarks } of rows) {
    const sentences = [...sayings.map(({ text }) => text), ...remarks.split('\n')]
    for (const topic of new Set(sentences.flatMap((sentence) => wordingOf(inCommonWords(sentence)).topics)))
      counts.set(topic, (counts.get(topic) ?? 0) + 1)
  }
  return (topic) => counts.get(topic) ?? 0
}

const lastEndedFirst = (rows: readonly Row[]): Row[] =>
  rows
    .map((row) => ({ row, at: recency(row.endedAt, TEAM_SLACK_MS) }))
    .sort((a, b) => b.at - a.at || compareText(a.row.name, b.row.name))
    .map(({ row }) => row)

export function readSayings(clone: Clone, memory: Snapshot): { sayings: Saying[]; mentions: Mentions } {
  const hidden = new Set([...memory.forgotten(), ...privateSessionNames(clone.repo)])
  const stored = openProjection(memory, SAYINGS).rows
  const isShown = ({ name }: Row) => !hidden.has(name)
  const team = firstOf(stored.files(), NEWEST.ofTheTeam, ([, own]) => own.some(isShown)).flatMap(([, own]) => own)
  const own = lastEndedFirst(stored.find(clone.person.email.toLowerCase()).filter(isShown))
  const newest = uniqueBy([...team, ...own.slice(0, NEWEST.ofThisPerson)], ({ name }) => name)
  const rows = withoutForkedCopies(lastEndedFirst(newest))
  const amendments = amendmentsOf(clone, memory)
  function stillStands({ item, text }: Row['sayings'][number]): boolean {
    const { retired, corrected } = amendments.apply({ id: item, text, inferred: true })
    return !hidden.has(item) && !retired && !corrected
  }
  const sayings = rows.flatMap(({ name: session, email, branch, endedAt: time, sayings }) =>
    sayings.filter(stillStands).map((saying) => ({ ...saying, session, email, branch, time })),
  )
  return { sayings, mentions: mentionsIn(rows) }
}
