import { plural } from '../../util/text.ts'
import { minuteOf } from '../state/describe.ts'
import type { StageOutcomes, Summary } from './summary.ts'
import type { TokenCount, Tokens } from './tokens.ts'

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

function countInWords({ total, input, cacheRead, cacheWrite, output }: TokenCount): string {
  const parts = Object.entries({ input, 'read from cache': cacheRead, 'written to cache': cacheWrite, output })
  const shown = (count: number) => count.toLocaleString('en-US')
  return `${shown(total)} (${parts.map(([name, count]) => `${shown(count)} ${name}`).join(', ')})`
}

function tokenFigures(tokens: Tokens): [string, string][] {
  const { sessions, sessionsWithoutCount, byStage, unsplit } = tokens
  const rows = [...Object.entries(byStage), ['not split by stage', unsplit] as const].filter(
    ([, { total }]) => total > 0,
  )
  return [
    ['Sessions', `${sessions}${sessionsWithoutCount > 0 ? `, ${sessionsWithoutCount} with no count of tokens` : ''}`],
    ['Tokens', sessions > sessionsWithoutCount ? countInWords(tokens) : 'none reported'],
    ...rows.map(([label, count]): [string, string] => [`  ${label}`, countInWords(count)]),
  ]
}

/** The summary's figures, each with its label. */
export function figuresOf(summary: Summary): [string, string][] {
  const { work, gates, moves, memory, sensors } = summary
  const phases = Object.entries(work.byPhase)
  const entries = [
    plural(memory.interpretations, 'interpretation'),
    plural(memory.deviations, 'deviation'),
    plural(memory.tradeoffs, 'tradeoff'),
    plural(memory.openQuestions, 'open question'),
    plural(memory.answeredQuestions, 'answered question'),
  ]
  const span = `${minuteOf(summary.startedAt)} to ${minuteOf(summary.lastEventAt)}`
  return [
    ['Workflow', summary.intent],
    ['Scope', summary.scope],
    ['Status', summary.status],
    ['Duration', `${durationInWords(summary.durationMinutes)} (${span})`],
    ['Stages', outcomesInWords(work.stages)],
    ...(phases.length > 1 ? phases : []).map(([phase, own]): [string, string] => [`  ${phase}`, outcomesInWords(own)]),
    ...tokenFigures(summary.tokens),
    ['Gates', `${gates.approved} approved, ${gates.rejected} rejected, ${gates.overridden} overridden`],
    ['Moves', [plural(moves.jumps, 'jump'), plural(moves.redos, 'redo'), plural(moves.restores, 'restore')].join(', ')],
    ['Notes', `${memory.total} (${entries.join(', ')})`],
    ['Checks', `${sensors.total} run, ${sensors.passed} passed, ${sensors.failed} failed`],
    ['Learnings', String(summary.learnings.total)],
    ['Artifacts', String(summary.artifacts)],
  ]
}

export function costText(summary: Summary): string {
  const figures = figuresOf(summary)
  const width = Math.max(...figures.map(([label]) => label.length))
  return figures.map(([label, value]) => `${label.padEnd(width)}  ${value}`).join('\n')
}
