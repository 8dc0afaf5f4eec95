import type { Candidate, RecallIndex } from '../index/entry.ts'
import { plainMatches } from './plain-matches.ts'
import type { Question } from './question.ts'
import { type Signs, withSigns } from './signs.ts'
import type { Situation } from './situation.ts'
import { type Found, sourcesOf } from './sources.ts'
import { stockTerms } from './stock.ts'
import { weigh } from './weigh.ts'
import WEIGHTS from './weights.json' with { type: 'json' }

/** Which items are told at a prompt: the plain matches, and then those whose signs make them likely to be relevant. */

/** An agent knows nothing at its first prompt. Later it has context of its own, so a line must be likelier to earn a place. */
const LEAST_CHANCE = { atFirst: 0.6, underWay: 0.65, asked: 0.25 }
/** Someone who asks also gets any finding that has this much of the question. */
const ASKED_SHARE = 1 / 3
const MAX_CANDIDATES = 24
const WORDS_NAMED = 5
const RECENT_DAYS = 2

/** From 0 to 1, by logistic regression. */
function chanceOf(signs: Signs): number {
  const weights: Partial<Signs> = WEIGHTS
  let odds = 0
  for (const name of Object.keys(weights) as (keyof Signs)[]) odds += (weights[name] ?? 0) * signs[name]
  return 1 / (1 + Math.exp(-odds))
}

/**
 * The entries that are compared with the whole prompt, and the items that might be told for their signs. If the prompt
 * proves to have stock phrases, those items are sought again by its other terms.
 */
export function compare(index: RecallIndex, question: Question, situation: Situation, isAsked = false) {
  const whole = weigh(index, question)
  const sources = sourcesOf(index, whole, situation)
  const stock = isAsked ? new Set() : stockTerms(question, sources)
  const weighed = { ...whole, terms: whole.terms.filter(({ term }) => !stock.has(term)) }
  const onSubject = stock.size > 0 ? sourcesOf(index, weighed, situation) : sources
  const mostOverlap = Math.max(...onSubject.map(({ overlap }) => overlap))
  const occasion = { weighed, mostOverlap, isCommand: question.isCommand, isUnderWay: situation.isUnderWay ?? false }
  return { occasion, sources, findings: onSubject.flatMap((source) => withSigns(source, occasion)) }
}

function candidateOf({ source, match, score }: Found & { score: number }): Candidate {
  const words = [...new Set(match.shared.map(({ typed }) => typed))].slice(0, WORDS_NAMED)
  const reasons = [
    `shares ${words.join(', ')}`,
    source.isInBrief && 'its session was in the brief',
    source.ofBranch > 0 && 'on this branch',
    source.isOnFiles && 'edited files that this session has touched',
    source.ageInDays < RECENT_DAYS && 'recent',
  ]
  return { entry: source.entry, item: match.item, score, reasons: reasons.filter((reason) => reason !== false) }
}

/** The best first. Someone who asks outright gets weaker ones too. */
export function forPrompt(index: RecallIndex, question: Question, situation: Situation, isAsked = false): Candidate[] {
  const { occasion, sources, findings } = compare(index, question, situation, isAsked)
  const plain = plainMatches(sources, occasion.weighed.total, isAsked, occasion.isUnderWay)
  const least = LEAST_CHANCE[isAsked ? 'asked' : occasion.isUnderWay ? 'underWay' : 'atFirst']
  const likely = findings
    .map(({ source, match, signs }) => ({ source, match, score: chanceOf(signs) }))
    .filter(({ match, score }) => score >= least || (isAsked && match.evidence >= ASKED_SHARE * occasion.weighed.total))
    .filter(({ match }) => !plain.some((each) => each.match.item.text === match.item.text))
    .sort((a, b) => b.score - a.score || a.source.ageInDays - b.source.ageInDays)
  return [...plain.map((each) => ({ ...each, score: 1 })), ...likely].slice(0, MAX_CANDIDATES).map(candidateOf)
}
