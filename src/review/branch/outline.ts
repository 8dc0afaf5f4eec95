import { posix } from 'node:path'
import { shortId } from '../../knowledge/standing/standing.ts'
import { dayOf } from '../../memory/paths.ts'
import { withReason } from '../../memory/recorded.ts'
import { clip, plural } from '../../util/text.ts'
import { type BranchWorkflow, exceptionsOf, lastRunsOf } from '../../workflow/reports/gates.ts'
import type { Point, Review } from './review.ts'

/** A review as headings and lines, which the terminal, Markdown and the page each write out in their own way. */

export interface Line {
  text: string
  /** A few words that follow it, such as who recorded it. */
  note?: string
  /** The record that it comes from, where it is one thing that the memory says. */
  source?: string
}

export interface Part {
  heading: string
  lines: Line[]
  /** How many lines were left out to fit. */
  more: number
}

export interface Outline {
  title: string
  summary: string
  parts: Part[]
}

const MAX_NAMED = 3

function namesOf(all: readonly string[]): string {
  const names = [...new Set(all)]
  const others = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : []
  return [...names.slice(0, MAX_NAMED), ...others].join(', ')
}

function summaryOf({ commits, files, sessions }: Review): string {
  const size = `${plural(commits.length, 'commit')}, ${plural(files.length, 'file')}`
  if (sessions.length === 0) return `${size}, and no session.`
  const who = `${namesOf(sessions.map(({ author }) => author))} with ${namesOf(sessions.map(({ agent }) => agent))}`
  return `${size}, ${plural(sessions.length, 'session')} (${who}).`
}

function lineOf(point: Point, ...notes: string[]): Line {
  const { source, inferred, author, caveat } = point
  const note = [caveat, ...notes, !inferred && `recorded by ${author}`].filter(Boolean).join('; ')
  return { source, text: withReason(point), note: note || undefined }
}

const linesOf = (points: readonly Point[]) => points.map((point) => lineOf(point))
const plain = (text: string): Line => ({ text })

/** What a workflow left undone or let through. */
function troublesOf(workflow: BranchWorkflow): string[] {
  const { gates, checks, openQuestions } = workflow
  const exceptions = exceptionsOf(workflow)
  const isUntold = ({ text }: { text: string }) => !exceptions.some((exception) => exception.includes(text))
  return [
    ...lastRunsOf({ ...workflow, checks: checks.filter(({ passed }) => !passed) }),
    ...exceptions,
    ...gates.flatMap(({ stage, state, decidedBy, skipReason }) =>
      state === 'skipped' ? `${decidedBy ?? 'A jump'} skipped ${stage}${skipReason ? `: ${skipReason}` : ''}` : [],
    ),
    ...openQuestions.filter(isUntold).map(({ text }) => `Open question: ${text}`),
  ]
}

function workflowLines({ description, scope, position, gates, checks }: BranchWorkflow): Line[] {
  const passed = gates.flatMap(({ stage, state, stale, decidedBy, rejections }) => {
    const after = rejections.length > 0 ? ` after ${plural(rejections.length, 'rejection')}` : ''
    return state === 'completed' && decidedBy ? `${stage} by ${decidedBy}${after}${stale ? ' (now stale)' : ''}` : []
  })
  const green = checks.flatMap(({ name, passed }) => (passed ? name : []))
  return [
    { text: description, note: `scope ${scope}; ${position}` },
    ...(passed.length > 0 ? [plain(`Gates approved: ${passed.join(', ')}`)] : []),
    ...(green.length > 0 ? [plain(`Checks that passed when last run: ${green.join(', ')}`)] : []),
  ]
}

/** Several that have a guess share one line. */
function unlinkedLines({ commits }: Review): Line[] {
  const unlinked = commits.filter(({ sessions }) => sessions.length === 0)
  const guessed = unlinked.filter(({ likely }) => likely.length > 0)
  const note = `likely ${namesOf(guessed.flatMap(({ likely }) => likely))}`
  const named = guessed.map(({ id, subject }) => (guessed.length > 1 ? shortId(id) : `${shortId(id)} ${subject}`))
  return [
    ...unlinked.flatMap(({ id, subject, likely }) => (likely[0] ? [] : plain(`${shortId(id)} ${subject}`))),
    ...(guessed.length > 0 ? [{ text: named.join(' '), note }] : []),
  ]
}

export function outlineOf(review: Review): Outline {
  const { workflows } = review
  const parts: [string, Line[]][] = [
    ['Asked', linesOf(review.asked)],
    ['Constraints', linesOf(review.constraints)],
    ['Decided', linesOf(review.decisions)],
    ['Tried and dropped', linesOf(review.dropped)],
    ['Unfinished, skipped or failing', [...workflows.flatMap(troublesOf).map(plain), ...linesOf(review.unfinished)]],
    ['Workflow', workflows.flatMap(workflowLines)],
    ['Rules on these files', review.rules.map(({ id, text, paths }) => ({ source: id, text, note: paths.join(', ') }))],
    ['Supersedes', review.supersedes.map((point) => lineOf(point, dayOf(point.time)))],
    [
      'Earlier decisions on this code',
      review.earlier.map((point) => lineOf(point, `${posix.basename(point.through)}, ${dayOf(point.time)}`)),
    ],
    ['Commits with no session', unlinkedLines(review)],
  ]
  return {
    title: `Review of ${review.branch ?? review.range}`,
    summary: summaryOf(review),
    parts: parts.flatMap(([heading, lines]) => (lines.length > 0 ? { heading, lines, more: 0 } : [])),
  }
}

export interface Screen {
  rows: number
  columns: number
}

export const USUAL_SCREEN: Screen = { rows: 40, columns: 100 }
/** The title, the summary, the closing line with its gap, and the shell's prompt. */
const FRAME_ROWS = 6
const BULLET_WIDTH = 2
const MAX_ROWS_PER_LINE = 3

const noteWidth = ({ note }: Line) => (note ? note.length + ' []'.length : 0)

/** The parts take turns to add a line, so that a long one cannot push out another. Each keeps its first. */
export function fitted(outline: Outline, { rows, columns }: Screen): Outline {
  const room = rows - FRAME_ROWS - outline.parts.length
  const rowsPerLine = Math.max(1, Math.min(MAX_ROWS_PER_LINE, Math.floor(room / outline.parts.length)))
  const cut = (line: Line) => {
    const length = Math.max(columns / 2, rowsPerLine * columns - BULLET_WIDTH - noteWidth(line))
    return { ...line, text: clip(line.text, length) }
  }
  const parts = outline.parts.map(({ heading, lines }) => ({ heading, waiting: lines.map(cut), lines: [] as Line[] }))
  let left = room
  for (let round = 0; parts.some(({ lines }) => lines.length === round); round++) {
    for (const { waiting, lines } of parts) {
      const line = lines.length === round ? waiting[round] : undefined
      const height = line ? Math.ceil((BULLET_WIDTH + line.text.length + noteWidth(line)) / columns) : 0
      if (!line || (round > 0 && height > left)) continue
      lines.push(line)
      left -= height
    }
  }
  return {
    ...outline,
    parts: parts.map(({ heading, waiting, lines }) => ({ heading, lines, more: waiting.length - lines.length })),
  }
}

/** Whether the memory adds anything to what git shows. */
export const hasMemory = (review: Review): boolean =>
  [review.sessions, review.workflows, review.decisions, review.dropped, review.earlier, review.rules].some(
    ({ length }) => length > 0,
  )

export const headingOf = ({ heading, lines, more }: Part): string =>
  more > 0 ? `${heading} (${lines.length} of ${lines.length + more})` : heading

export const INFERRED_NOTICE = 'What is not marked as recorded is inferred from conversations.'
