import { type Item, MAX_TITLE, type Summary } from '../../conversation/summary.ts'
import type { Conversation } from '../../conversation/turn.ts'
import { clip, oneLine } from '../../util/text.ts'
import { withRequests } from '../keep-requests.ts'
import type { Model } from './classifier/model.ts'
import { SHIPPED_MODEL } from './classifier/shipped.ts'
import { CONFIDENT, withConfidence } from './confidence.ts'
import { failingCommands, fileLists } from './context.ts'
import { withoutDisproved } from './disproved.ts'
import { withGoal } from './goal.ts'
import { withOpenWork } from './open-work.ts'
import { withoutOverturned } from './overturned.ts'
import { ranked } from './rank.ts'
import { type Reading, readingOf } from './reading.ts'
import { reasonIn } from './reason.ts'
import { withoutRetellings } from './retellings.ts'
import type { Statement } from './statement.ts'
import { titleOf } from './title/title.ts'
import { withCapital } from './title/wording.ts'

/** Raised whenever the distiller would make something else of the same conversation. */
export const DISTILLER_VERSION = 4

const MAX_FILE_LINES = 6

/** The lists of files and failures are not prose, so they enter at a set depth instead of competing with it. */
const FAILURES_AFTER = 1500
const FILES_AFTER = 2000
const MORE_FILES_AFTER = 7000

/** The heading says as much, or the word only placed the sentence in a list. */
const LABEL =
  /^(?:(?:(?:bug|core) )?fix(?: \d+)?|solution|critical|high|decision|decided|dead end|next(?: steps?| up)?|to-?do|remaining|still to do)(?::| [-–—]) (?=\S)/i
/** A commit's type, a review's number for a finding, or a word that ties a decision to the sentence before it. */
const PREFACE =
  /^(?:(?:feat|fix|refactor|perf|chore|ci|build)(?:\([^)]*\))?!?:|[A-Z]-?\d\d?:|The fix:|Changed? ?(?:behaviou?r)?:|Also) (?=\S)/

/** The banner of Claude Code's explanatory style. */
const INSIGHT = /^`★ Insight ─+` /

/** "I was wrong" takes back what came before it, and by itself names nothing that was tried. */
const CONFESSION = /^(?:[^,]{0,30}, )?(?:I|my|that)\b[a-z ]{0,30}\b(?:wrong|misleading|mistaken?|bug)(?: \w+)?[.!]?$/i
const isConfession = ({ section, text }: Statement) => section === 'Dead ends' && CONFESSION.test(text)

function insertAfter(order: Statement[], characters: number, added: readonly Statement[]): void {
  let size = 0
  const at = order.findIndex(({ text }) => {
    size += text.length
    return size > characters
  })
  order.splice(at === -1 ? order.length : at, 0, ...added)
}

function itemOf({ section, text, turn, speaker, confidence = 0 }: Statement, rank: number): Item {
  const isRemark = section === 'Progress' && speaker === 'user'
  const bare = section === 'Decisions' && PREFACE.test(text) ? withCapital(text.replace(PREFACE, '')) : text
  const item = {
    section,
    text: oneLine(isRemark ? `User: ${text}` : bare.replace(LABEL, '').replace(INSIGHT, '')),
    turn,
    speaker,
    rank,
  }
  if (section !== 'Decisions') return item
  const why = reasonIn(item.text)
  return { ...item, ...(why && { why }), ...(confidence < CONFIDENT && { tentative: true }) }
}

/** What still holds at the session's end, with its decisions judged, and what the session took back. */
export function standingIn(reading: Reading, model: Model): { statements: Statement[]; takenBack: Statement[] } {
  const standing = withoutOverturned(withoutDisproved(reading.statements))
  const holding = new Set(standing)
  return {
    statements: withoutRetellings(withConfidence(standing, reading, model.decisions)),
    takenBack: reading.statements.filter((each) => !holding.has(each)),
  }
}

/** Distils a redacted conversation with no model. The same input always gives the same summary. */
export function distil(conversation: Conversation, roots: readonly string[], model = SHIPPED_MODEL): Summary {
  const reading = readingOf(conversation, roots, model.roles)
  const { turns, clean } = reading
  const { statements, takenBack } = standingIn(reading, model)
  const said = withOpenWork(withGoal(statements.filter((each) => !isConfession(each))), turns, clean)
  const failures = failingCommands(turns, clean)
  const files = fileLists(turns, roots).slice(0, MAX_FILE_LINES)

  const order = ranked(said)
  insertAfter(order, FAILURES_AFTER, failures)
  insertAfter(order, FILES_AFTER, files.slice(0, 1))
  insertAfter(order, MORE_FILES_AFTER, files.slice(1))
  const ranks = new Map(order.map((statement, index) => [statement, index + 1]))
  const items = [...said, ...files, ...failures].flatMap((statement) => {
    const rank = ranks.get(statement)
    return rank ? itemOf(statement, rank) : []
  })

  const title = oneLine(clean(conversation.title ?? '')) || titleOf(said, reading, model.titles)
  return { title: clip(title, MAX_TITLE), items: withRequests(items, turns, clean, takenBack) }
}
