import { markedStages, minuteOf, stateInWords, warningsOf, who } from './describe.ts'
import type { StageState } from './events.ts'
import { type Intent, lastMoveOf } from './intent.ts'
import { isUnderway, statusOf } from './progress.ts'

const BOXES: Record<StageState, string> = {
  pending: '[ ]',
  active: '[-]',
  'awaiting-approval': '[?]',
  revising: '[R]',
  completed: '[x]',
  skipped: '[S]',
}

export const NO_STAGE = 'none'

export function checklistRow(stage: ReturnType<typeof markedStages>[number]): string {
  const remarks = [
    isUnderway(stage.state) && stateInWords(stage.state),
    stage.stale && 'stale',
    !stage.planned && 'not in scope',
  ].filter(Boolean)
  return `${BOXES[stage.state]} ${stage.slug} (${[stage.number, ...remarks].join(', ')})`
}

export const formatFields = (fields: Record<string, string | number>): string =>
  Object.entries(fields)
    .map(([name, value]) => `- **${name}**: ${value}`)
    .join('\n')

export const fieldOf = (text: string, name: string): string | undefined =>
  new RegExp(`^[-*] \\*\\*${name}\\*\\*: *(\\S+)`, 'm').exec(text)?.[1]

/** `state.md`. It is rendered for people and never read back as the truth. */
export function formatState(intent: Intent): string {
  const { id, progress, graph } = intent
  const move = lastMoveOf(intent)
  const stages = markedStages(intent)
  const warnings = warningsOf(intent)
  const checklist = (phase: string) =>
    stages.flatMap((stage) => (stage.phase === phase ? `- ${checklistRow(stage)}` : [])).join('\n')
  const paragraphs = [
    `<!-- Rendered from the audit trail. Change it with \`baton flow\`: edits made here are lost. -->\n# ${id}`,
    `> ${intent.description}`,
    formatFields({
      Scope: progress.scope,
      Status: statusOf(progress),
      'Current stage': progress.current ?? NO_STAGE,
      'Last move': `${minuteOf(move.time)}, ${who(move)}`,
    }),
    '## Stages',
    ...graph.phases.map(({ number, name }) => `### ${number} ${name}\n${checklist(name)}`),
    ...(warnings.length > 0 ? [`## Warnings\n${warnings.map((warning) => `- ${warning}`).join('\n')}`] : []),
  ]
  return `${paragraphs.join('\n\n')}\n`
}

/** The stage that a state file names, or undefined if the file is not whole. */
export const stageInStateFile = (text: string): string | undefined =>
  /^## Stages$/m.test(text) && /^[-*] \[.\] /m.test(text) ? fieldOf(text, 'Current stage') : undefined
