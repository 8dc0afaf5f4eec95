import { type Item, MAX_TITLE, type Summary } from '../../conversation/summary.ts'
import type { Conversation } from '../../conversation/turn.ts'
import { clip, oneLine } from '../../util/text.ts'
import { ownTurns } from '../content.ts'
import { withRequests } from '../keep-requests.ts'
import { SHIPPED_WEIGHTS } from './classifier/shipped.ts'
import { CONFIDENT, withoutRetellings } from './confidence.ts'
import { failingCommands, fileLists } from './context.ts'
import { withoutDisproved } from './disproved.ts'
import { withGoal } from './goal.ts'
import { withOpenWork } from './open-work.ts'
import { withoutOverturned } from './overturned.ts'
import { ranked } from './rank.ts'
import { reasonIn } from './reason.ts'
import { skim } from './skim.ts'
import { cleanerFor, type Statement } from './statement.ts'
import { statementsOf } from './statements.ts'
import { titleOf } from './title.ts'

/** Raised whenever the distiller would make something else of the same conversation. */
export const DISTILLER_VERSION = 3

const MAX_FILE_LINES = 6

/** The lists of files and failures are not prose, so they enter at a set depth instead of competing with it. */
const FAILURES_AFTER = 1500
const FILES_AFTER = 2000
const MORE_FILES_AFTER = 7000

/** The heading says as much, or the word only placed the sentence in a list. */
const LABEL =
  /^(?:(?:(?:bug|core) )?fix(?: \d+)?|solution|critical|high|decision|decided|dead end|next(?: steps?| up)?|to-?do|remaining|still to do)(?::| [-–—]) (?=\S)/i

/** The banner of Claude Code's explanatory style. */
const INSIGHT = /^`★ Insight ─+` /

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
  const item = {
    section,
    text: oneLine(isRemark ? `User: ${text}` : text.replace(LABEL, '').replace(INSIGHT, '')),
    turn,
    speaker,
    rank,
  }
  if (section !== 'Decisions') return item
  const why = reasonIn(item.text)
  return { ...item, ...(why && { why }), ...(confidence < CONFIDENT && { tentative: true }) }
}

/** Distils a redacted conversation with no model. The same input always gives the same summary. */
export function distil(conversation: Conversation, roots: readonly string[], weights = SHIPPED_WEIGHTS): Summary {
  const clean = cleanerFor(roots)
  const turns = ownTurns(conversation.turns)
  const stated = statementsOf(skim(turns), clean, weights)
  const standing = withoutOverturned(withoutDisproved(stated))
  const holding = new Set(standing)
  const takenBack = stated.filter((each) => !holding.has(each))
  const said = withOpenWork(withGoal(withoutRetellings(standing)), turns, clean)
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

  const title = oneLine(clean(conversation.title ?? '')) || titleOf(said)
  return { title: clip(title, MAX_TITLE), items: withRequests(items, turns, clean, takenBack) }
}
