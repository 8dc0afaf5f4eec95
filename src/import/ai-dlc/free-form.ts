import type { StageState } from '../../workflow/state/events.ts'
import { isFinished } from '../../workflow/state/progress.ts'
import type { StageRow } from './graph.ts'

/** The stages in a state file of AI-DLC 1. A model wrote it freely, so no two are laid out alike. */

const PHASES = {
  inception:
    'workspace-detection reverse-engineering requirements-analysis user-stories workflow-planning application-design units-planning units-generation',
  construction:
    'functional-design nfr-requirements nfr-design infrastructure-design code-planning code-generation build-and-test',
  operation: 'operations',
}
const STAGES = Object.entries(PHASES).flatMap(([phase, slugs]) => slugs.split(' ').map((slug) => ({ slug, phase })))
const ALWAYS_RUN = ['requirements-analysis', 'workflow-planning', 'code-generation', 'build-and-test']

/** A list item, with or without a checkbox, or a row of a table. */
const ITEM = /^(\s*)(?:[-*+] |\d+\. |\|)\s*(?:\[(.?)\](?!\())?(.*)/
const END_OF_NAME = /\s[-–—]\s|[–—:(|]/
const SKIPPED = /^-?(?:skip|skipped|n-a|not-applicable|placeholder)(?:-|$)/
const DONE = /^-?(?:done|complete|completed|approved)(?:-|$)/

const slugOf = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll('&', ' and ')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^[\d-]+|-$/g, '')

/** The stage that a text such as `INCEPTION - Requirements Analysis` names. */
export const stageNamedIn = (text: string): string | undefined =>
  STAGES.find(({ slug }) => `-${slugOf(text)}-`.includes(`-${slug}-`))?.slug

/** `remark` is what follows the stage's name, as a slug. */
function stateOf(box: string | undefined, label: string, remark: string): StageState {
  if (box?.toLowerCase() === 'x') return 'completed'
  if (/(awaiting|pending)-(user-)?approval/.test(remark)) return 'awaiting-approval'
  if (box?.trim() || remark.includes('in-progress')) return 'active'
  return box === undefined && (label.includes('✅') || DONE.test(remark)) ? 'completed' : 'pending'
}

/** With `withCustomStages`, an outermost checkbox that names no known stage is a stage of the team's own. */
export function freeFormRows(text: string, { withCustomStages }: { withCustomStages: boolean }): StageRow[] {
  const rows: StageRow[] = []
  for (const line of text.split('\n')) {
    const [, indent, box, label = ''] = ITEM.exec(line) ?? []
    const words = slugOf(label)
    const name = slugOf(label.split(END_OF_NAME)[0] ?? '').slice(0, 64)
    const hasBox = box !== undefined
    const named = STAGES.find(({ slug }) => `${words}-`.startsWith(`${slug}-`))?.slug ?? (hasBox && stageNamedIn(label))
    const isCustom = withCustomStages && hasBox && indent === '' && !/\bphase\b/.test(name)
    const slug = named || (isCustom && name)
    if (!slug) continue
    const remark = words.slice(words.indexOf(slug) + slug.length)
    const planned = !SKIPPED.test(remark) && box?.toLowerCase() !== 's'
    const phase = STAGES.find((stage) => stage.slug === slug)?.phase ?? rows.at(-1)?.phase ?? 'inception'
    rows.push({ slug, phase, state: planned ? stateOf(box, label, remark) : 'pending', planned, stale: false })
  }
  return rows
}

/** Some files list a stage only once it is reached. Such a run has not finished, so its remaining stages are added. */
export function withStagesToCome(rows: readonly StageRow[]): StageRow[] {
  const reached = STAGES.findLastIndex(({ slug }) => rows.some((row) => row.slug === slug))
  if (reached < 0 || rows.some(({ planned, state }) => planned && !isFinished(state))) return [...rows]
  const toCome = STAGES.slice(reached + 1).filter(({ slug }) => ALWAYS_RUN.includes(slug))
  return [...rows, ...toCome.map((stage): StageRow => ({ ...stage, state: 'pending', planned: true, stale: false }))]
}
