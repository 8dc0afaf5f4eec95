import type { StageMark, StageState } from '../../workflow/state/events.ts'
import { isFinished } from '../../workflow/state/progress.ts'

/** Reads `aidlc-state.md`, in state versions 7 (32 stages) and 8 (33). */

export interface StageRow extends StageMark {
  phase: string
}

export interface State {
  description: string
  fields: Map<string, string>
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

const FIELD = /^[-*] \*\*([^*\n]+)\*\*:[ \t]*(.*)/gm
const PHASE = /^### +([a-z][\w-]{0,63}) +phase\b/i
const CHECKBOX = /^\s*[-*] +\[(.?)\] *(.*)/
const ROW = /^([a-z][a-z0-9_-]{0,63})(?:\s+\W*(EXECUTE|SKIP)\b.*)?$/

/** The request is pasted in whole, and may hold headings, fields and checkboxes of its own. */
function splitDescription(text: string): { description: string; rest: string } {
  const opening = /^[-*] \*\*Project\*\*:(.*)/m.exec(text)
  if (!opening) return { description: '', rest: text }
  const start = opening.index + opening[0].length
  const lastAt = (field: string) =>
    [...text.matchAll(new RegExp(`^[-*] \\*\\*${field}\\*\\*:`, 'gm'))].at(-1)?.index ?? 0
  const ends = ['Project Description Source', 'Project Type'].map(lastAt).filter((at) => at > start)
  const end = ends.length > 0 ? Math.min(...ends) : start
  return {
    description: `${opening[1]}${text.slice(start, end)}`.trim(),
    rest: text.slice(0, opening.index) + text.slice(end),
  }
}

function rowsIn(section: string): Pick<State, 'rows' | 'unreadRows'> {
  const rows = new Map<string, StageRow>()
  const unreadRows: string[] = []
  let phase = 'imported'
  for (const line of section.split('\n')) {
    phase = PHASE.exec(line)?.[1]?.toLowerCase() ?? phase
    const [checkbox, box = '', label = ''] = CHECKBOX.exec(line) ?? []
    const [, slug, plan] = ROW.exec(label.trim()) ?? []
    const state = BOXES[box.toLowerCase() || ' ']
    if (!checkbox) continue
    if (!slug || !state) unreadRows.push(line.trim())
    else {
      // A stage that is listed for each unit of work stands where its first unfinished unit does.
      const earlier = rows.get(slug)
      const isSettled = earlier && (plan === 'SKIP' || (earlier.planned && !isFinished(earlier.state)))
      if (!isSettled) rows.set(slug, { slug, phase, state, planned: plan !== 'SKIP', stale: false })
    }
  }
  return { rows: [...rows.values()], unreadRows }
}

export function parseState(text: string): State {
  const { description, rest } = splitDescription(text)
  const [, ...progress] = rest.split(/^## +Stage Progress.*/m)
  return {
    description,
    fields: new Map([...rest.matchAll(FIELD)].map(([, name = '', value = '']) => [name, value.trim()])),
    ...rowsIn(progress.at(-1)?.split(/^## /m)[0] ?? ''),
  }
}
