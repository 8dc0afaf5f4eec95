import { paragraphs, plural } from '../../util/text.ts'
import { shortId } from '../standing/standing.ts'
import type { ListedRule } from './candidate.ts'
import { bareWords, lineOfRule } from './rule.ts'
import type { Audience, Outcome } from './settle.ts'

/** Where it comes from, and what accepting it would do. */
export function originOf({ state, scope, author, source, sessions, replaces }: ListedRule): string {
  const isRule = state === 'standing' || state === 'reversed'
  const labels = [
    isRule ? (scope === 'personal' ? 'only yours' : author) : author && `proposed by ${author}`,
    source && `${scope === 'personal' ? 'personal, ' : ''}from ${source.file}`,
    !isRule && sessions.length > 0 && plural(sessions.length, 'session'),
    replaces.length > 0 && `replaces ${replaces.map(shortId).join(', ')}`,
  ]
  return labels.filter(Boolean).join('; ')
}

export const quoteLines = ({ text, quotes }: ListedRule): string[] =>
  quotes.filter((quote) => bareWords(quote) !== bareWords(text)).map((quote) => `"${quote}"`)

function describeRow(row: ListedRule): string {
  const id = shortId(row.id)
  const quotes = row.state === 'standing' || row.state === 'dismissed' ? [] : quoteLines(row)
  return [`${id}  ${lineOfRule(row)} (${originOf(row)})`, ...quotes].join(`\n${' '.repeat(id.length + 4)}`)
}

const HEADINGS: Record<ListedRule['state'], string> = {
  standing: 'Standing rules',
  reversed: 'Reversed by later words, and no longer told to your agent',
  suggested: 'Suggested, best first',
  dismissed: 'Dismissed',
}

export function describeRules(rows: readonly ListedRule[]): string {
  const parts = Object.entries(HEADINGS).map(([state, heading]) => {
    const lines = rows.filter((row) => row.state === state).map(describeRow)
    return lines.length > 0 && [heading, ...lines].join('\n')
  })
  return paragraphs(...parts) || 'There are no rules yet. What is asked for in several sessions will be suggested here.'
}

const AUDIENCES: Record<Audience, string> = {
  team: 'for the team',
  personal: 'for you, in every repository',
  here: 'for you, in this repository',
}

export const describeOutcomes = (outcomes: readonly Outcome[]): string =>
  outcomes
    .map(
      (outcome) =>
        `${outcome.state === 'standing' ? 'Rule' : 'Dismissed'} ${shortId(outcome.id)} ${AUDIENCES[outcome.audience]}: ${lineOfRule(outcome)}`,
    )
    .join('\n')
