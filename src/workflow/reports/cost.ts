import { plural } from '../../util/text.ts'
import { minuteOf } from '../state/describe.ts'
import type { StageOutcomes, Summary } from './summary.ts'

function durationInWords(minutes: number): string {
  const days = Math.floor(minutes / 1440)
  const hours = Math.floor((minutes % 1440) / 60)
  const parts = [days > 0 && `${days} d`, hours > 0 && `${hours} h`, `${minutes % 60} min`]
  return parts.filter(Boolean).join(' ')
}

function outcomesInWords({ total, completed, skipped, inProgress, pending, stale }: StageOutcomes): string {
  const others = Object.entries({ skipped, 'in progress': inProgress, pending, stale })
  const remarks = others.flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
  return [`${completed} of ${total} completed`, ...remarks].join(', ')
}

/** The summary's figures, each with its label. */
export function figuresOf(summary: Summary): [string, string][] {
  const { gates, moves, memory, sensors } = summary
  const entries = [
    plural(memory.interpretations, 'interpretation'),
    plural(memory.deviations, 'deviation'),
    plural(memory.tradeoffs, 'tradeoff'),
    plural(memory.openQuestions, 'open question'),
  ]
  const span = `${minuteOf(summary.startedAt)} to ${minuteOf(summary.lastEventAt)}`
  return [
    ['Workflow', summary.intent],
    ['Scope', summary.scope],
    ['Status', summary.status],
    ['Duration', `${durationInWords(summary.durationMinutes)} (${span})`],
    ['Stages', outcomesInWords(summary.stages)],
    ...Object.entries(summary.byPhase).map(([phase, own]): [string, string] => [`  ${phase}`, outcomesInWords(own)]),
    ['Gates', `${gates.approved} approved, ${gates.rejected} rejected`],
    ['Moves', [plural(moves.jumps, 'jump'), plural(moves.redos, 'redo'), plural(moves.restores, 'restore')].join(', ')],
    ['Memory entries', `${memory.total} (${entries.join(', ')})`],
    ['Sensors', `${sensors.total} fired, ${sensors.passed} passed, ${sensors.failed} failed`],
    ['Learnings', String(summary.learnings.total)],
    ['Artifacts', String(summary.artifacts)],
  ]
}

export function costText(summary: Summary): string {
  const figures = figuresOf(summary)
  const width = Math.max(...figures.map(([label]) => label.length))
  return figures.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join('\n')
}
