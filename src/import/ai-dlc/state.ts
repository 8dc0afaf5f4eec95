import { plainSpaces } from '../../util/text.ts'
import type { StageState } from '../../workflow/state/events.ts'
import { isFinished } from '../../workflow/state/progress.ts'
import { freeFormRows, stageNamedIn, withStagesToCome } from './free-form.ts'
import type { StageRow } from './graph.ts'

/** Reads `aidlc-state.md`: state versions 7 (32 stages) and 8 (33), and the free form of AI-DLC 1. */

export interface State {
  description: string
  /** By name in lower case. */
  fields: Map<string, string>
  isFreeForm: boolean
  currentStage?: string
  rows: StageRow[]
  /** Lines with a checkbox that are no stage's row. */
  unreadRows: string[]
}

const BOXES: Record<string, StageState> = {
  ' ': 'pending',
  '-': 'active',
  '?': 'awaiting-approval',
  r: 'revising',
  x: 'completed',
  s: 'skipped',
}

const FIELD = /^(?:[-*+] +)?\*\*([^*\n]+)(?:\*\*:|:\*\*)[ \t]*(.*)/gm
const PHASE = /^### [^a-z]*([a-z][\w-]{0,63}) +phase\b/i
const CHECKBOX = /^\s*[-*+] +\[(.?)\] *(.*)/
const ROW = /^([a-z][a-z0-9_-]{0,63})(?:\s+\W*(execute|skip)\b.*)?$/

/** The request is pasted in whole, and may hold headings, fields and checkboxes of its own. */
function splitDescription(text: string): { description: string; rest: string } {
  const opening = /^[-*] \*\*Project\*\*:(.*)/im.exec(text)
  if (!opening) return { description: '', rest: text }
  const start = opening.index + opening[0].length
  const lastAt = (field: string) =>
    [...text.matchAll(new RegExp(`^[-*] \\*\\*${field}\\*\\*:`, 'gim'))].at(-1)?.index ?? 0
  const ends = ['Project Description Source', 'Project Type'].map(lastAt).filter((at) => at > start)
  const end = ends.length > 0 ? Math.min(...ends) : start
  return {
    description: `${opening[1]}${text.slice(start, end)}`.trim(),
    rest: text.slice(0, opening.index) + text.slice(end),
  }
}

function rowsIn(section: string): Pick<State, 'rows' | 'unreadRows'> {
  const rows: StageRow[] = []
  const unreadRows: string[] = []
  let phase = 'imported'
  for (const line of section.split('\n')) {
    phase = PHASE.exec(line)?.[1]?.toLowerCase() ?? phase
    const [checkbox, box = '', label = ''] = CHECKBOX.exec(line) ?? []
    const [, slug, plan] = ROW.exec(label.trim().toLowerCase()) ?? []
    const state = BOXES[box.toLowerCase() || ' ']
    if (!checkbox) continue
    if (!slug || !state) unreadRows.push(line.trim())
    else rows.push({ slug, phase, state, planned: plan !== 'skip', stale: false })
  }
  return { rows, unreadRows }
}

/** A stage that is listed for each unit of work takes the state of its first unfinished unit. */
function oneRowPerStage(rows: readonly StageRow[]): StageRow[] {
  const bySlug = new Map<string, StageRow>()
  for (const row of rows) {
    const earlier = bySlug.get(row.slug)
    const isSettled = earlier && (!row.planned || (earlier.planned && !isFinished(earlier.state)))
    if (!isSettled) bySlug.set(row.slug, row)
  }
  return [...bySlug.values()]
}

export function parseState(text: string): State {
  const { description, rest } = splitDescription(plainSpaces(text))
  const fields = new Map(
    [...rest.matchAll(FIELD)].map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()]),
  )
  const [, ...sections] = rest.split(/^## [^a-z\n]*Stage Progress.*/im)
  const progress = sections.map((section) => section.split(/^## /m)[0] ?? '')
  const { rows, unreadRows } = rowsIn(progress.at(-1) ?? '')
  const current = fields.get('current stage')?.toLowerCase()
  if (fields.has('state version') || rows.length > unreadRows.length) {
    return { description, fields, isFreeForm: false, currentStage: current, rows: oneRowPerStage(rows), unreadRows }
  }
  const listed = freeFormRows(progress.join('\n'), { withCustomStages: true })
  return {
    description: description || (fields.get('project name') ?? fields.get('feature') ?? ''),
    fields,
    isFreeForm: true,
    currentStage: stageNamedIn(current ?? ''),
    rows: withStagesToCome(
      oneRowPerStage(listed.length > 0 ? listed : freeFormRows(rest, { withCustomStages: false })),
    ),
    unreadRows: [],
  }
}
