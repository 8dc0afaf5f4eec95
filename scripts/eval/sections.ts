/** How often a sentence is put in the section that its label gives it. */
import { classify, type Weights } from '../../src/distill/offline/classifier/classify.ts'
import type { Role } from '../../src/distill/offline/classifier/roles.ts'
import { CONFIDENT, confidenceIn } from '../../src/distill/offline/confidence.ts'
import { likeliestRole } from '../../src/distill/offline/thoughts.ts'
import { percent, tableRow } from './command.ts'
import type { Example } from './fit.ts'

const CHOICES: Role[] = ['decision', 'declaration', 'choice']
const ROWS: Record<string, Role[]> = {
  Decisions: CHOICES,
  Instructions: ['rule', 'request'],
  '  standing rules': ['rule'],
  'Dead ends': ['deadEnd'],
  'Next steps': ['nextStep'],
  Progress: ['errand', 'cause', 'done', 'advice', 'detail'],
  'Left out': ['noise'],
}

export interface Verdict {
  label: Role
  role: Role
  isLogged: boolean
}

export function verdictOn({ candidate, role: label }: Example, weights: Weights): Verdict {
  const odds = classify(candidate, weights)
  const role = likeliestRole(candidate, odds)
  return { label, role, isLogged: role === 'decision' && confidenceIn({ ...candidate, role, odds }) >= CONFIDENT }
}

export interface Score {
  labelled: number
  given: number
  right: number
}

export function scoresOf(verdicts: readonly Verdict[]): Record<string, Score> {
  function score(labels: readonly Role[], isGiven: (verdict: Verdict) => boolean): Score {
    const labelled = verdicts.filter(({ label }) => labels.includes(label))
    return { labelled: labelled.length, given: verdicts.filter(isGiven).length, right: labelled.filter(isGiven).length }
  }
  const rows = Object.entries(ROWS).map(([name, roles]) => [name, score(roles, ({ role }) => roles.includes(role))])
  return Object.fromEntries(rows.toSpliced(1, 0, ['  in the log', score(CHOICES, ({ isLogged }) => isLogged)]))
}

export function sectionTable(heading: string, verdicts: readonly Verdict[]): string {
  const rows = Object.entries(scoresOf(verdicts)).map(([name, { labelled, given, right }]) =>
    tableRow(name, [labelled, given, percent(right, given), percent(right, labelled)]),
  )
  return [heading, tableRow('', ['labelled', 'given', 'precision', 'recall']), ...rows].join('\n')
}
