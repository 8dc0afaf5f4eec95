/** How often a sentence is put in the section that its label gives it. */
import { centralityIn } from '../../src/distill/offline/centrality.ts'
import { classify } from '../../src/distill/offline/classifier/classify.ts'
import type { Model } from '../../src/distill/offline/classifier/model.ts'
import type { Role } from '../../src/distill/offline/classifier/roles.ts'
import { CONFIDENT, withConfidence } from '../../src/distill/offline/confidence.ts'
import { statement } from '../../src/distill/offline/statement.ts'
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

/** The sentence is judged as a session of its own. */
export function verdictOn({ candidate, role: label }: Example, model: Model): Verdict {
  const odds = classify(candidate, model.roles)
  const role = likeliestRole(candidate, odds)
  if (role !== 'decision') return { label, role, isLogged: false }
  const thought = { ...candidate, opening: candidate.text, role, odds }
  const statements = [statement('Decisions', candidate.text, 1, { turn: 1, speaker: 'agent', role, thought })]
  const [judged] = withConfidence(statements, { statements, centrality: centralityIn(statements) }, model.decisions)
  return { label, role: judged?.role ?? role, isLogged: (judged?.confidence ?? 0) >= CONFIDENT }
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
