/** Which decisions are sure enough for the log and the notes. */
import type { Source } from './candidates.ts'
import { type Scorer, scoreOf } from './classifier/scorer.ts'
import { weightOfSubject } from './classifier/themes.ts'
import { decisionFeaturesIn, LACKS_SUBJECT } from './decision-features.ts'
import { labelledRole } from './labels.ts'
import type { Reading } from './reading.ts'
import { givesReason } from './reason.ts'
import { LEANS_BACK } from './sentences.ts'
import type { Statement } from './statement.ts'
import { isForeign, termsOf } from './terms.ts'
import type { Thought } from './thoughts.ts'

export const CONFIDENT = 0.56
/** What a sure decision promises to the ranking at the least, wherever it stands. */
const SURE_WEIGHT = 2.5
/** A change that the classifier finds less likely than this to be a decision is not put to the scorer. */
const LEAST_ODDS = 0.3

/** Where the code changed. Anywhere else, only an outright "We will use X" tells a decision from a proposal. */
const TELLS_OF_WORK: readonly Source[] = ['commitBody', 'subject', 'plan', 'report']

/** A change told in fewer terms than this does not name its subject. */
const LEAST_TERMS = 5

/** It is about one line or one test, is a list of edits, or does not say what it replaces. */
const IS_PASSING = /\blines? \d|\w:\d+\b|(?:\b|_)tests?\b|: .*; |(?:\b[A-Z]\d+: .*){2}|\binstead\.?$/
/** "Use X: when the cache is cold" has a condition and no statement. */
const IS_FRAGMENT = /: (?:when|if) (?:[^,(]|\([^)]*\))*$/i
const TIDIES = /^(?:also )?(?:(?:remove|delete|drop)\w* (?:unused|dead)|hoist|extract|simplif)/i
/** It tells of a bug first, and of a choice at most in passing. */
const MENDS = /^(?:bug )?fix(?:e[sd])? (?!\d)/i
/** "Low priority since it passes" has a declaration's words, but nobody declares anything in it. */
const HAS_DECLARER = /\b(?:we|I|let['’]?s)\b|^(?:the )?(?:decision:|decision is|decided|chose|going with|went with)/i
/** It tells what the agent is doing or would do. */
const IS_UNSETTLED = /^I['’](?:m (?!going with|sticking|switching)|d )/
const INTENDS = /^(?:I['’]ll|I will|let['’]?s)\b/i

/** Between tool calls, "I'll use X" tells of the next edit, unless it weighs X against something. */
function isNarration({ text, source }: Thought): boolean {
  if (source === 'prompt' || !INTENDS.test(text)) return false
  const weighs = /\b(?:instead of|rather than)\b/.test(text)
  return source === 'betweenTools' ? !weighs || !givesReason(text) : !weighs && !givesReason(text)
}

export const isDeclared = ({ text, odds, source }: Thought) =>
  odds.declaration > (TELLS_OF_WORK.includes(source) || source === 'prompt' ? 0.3 : 0.55) &&
  (HAS_DECLARER.test(text) || isForeign(text))

function standsAlone(text: string): boolean {
  const [choice = ''] = text.split(/\. (?:Why|Reason): /, 1)
  const faults = [LACKS_SUBJECT, IS_PASSING, IS_FRAGMENT, TIDIES]
  return !faults.some((fault) => fault.test(choice)) && termsOf(choice).length >= LEAST_TERMS
}

/** The mean of the scorer's word, counted twice, and the classifier's. A reason and a weighty subject add to it. */
function confidenceInChange(thought: Thought, score: () => number): number {
  const { text, odds, source } = thought
  const isLabelled = labelledRole(thought) === 'decision'
  const wording = isLabelled ? 1 : odds.declaration + odds.decision + odds.choice / 2
  if (!(isLabelled || TELLS_OF_WORK.includes(source)) || wording < LEAST_ODDS || !standsAlone(text)) return 0
  const subject = weightOfSubject(text)
  if (subject < 0) return 0
  const factor =
    (givesReason(text) ? 1.12 : 1) *
    (1 + 0.08 * Math.min(subject, 2)) *
    (source === 'report' ? 0.88 : 1) *
    (MENDS.test(text) ? 0.88 : 1)
  return Math.min(Math.cbrt(score() ** 2 * wording) * factor, 1)
}

/** From 0 to 1. `score` asks the scorer, which takes time and counts only for a decision that is told as a change. */
function confidenceIn(thought: Thought, score: () => number): number {
  const { text, odds, source } = thought
  if (LEANS_BACK.test(text) || IS_UNSETTLED.test(text) || isNarration(thought) || source === 'compaction') return 0
  const oddsOfChoice = odds.declaration + odds.decision + odds.choice
  if (isDeclared(thought)) return oddsOfChoice
  if (source !== 'pick') return confidenceInChange(thought, score)
  // With no reason, a picked option is only an answered question.
  const answer = text.split(' → ').at(-1) ?? ''
  return givesReason(answer) && weightOfSubject(answer) >= 0 ? 0.7 * oddsOfChoice : 0
}

/** A small change to looks, tests or prose that only has a little of a decision's wording. */
const isMereReport = (thought: Thought) =>
  TELLS_OF_WORK.includes(thought.source) &&
  thought.odds.declaration + thought.odds.decision < 0.15 &&
  weightOfSubject(thought.text) < 0 &&
  !labelledRole(thought)

/** Gives each decision its confidence. One that already has none, as in a plan that was not carried out, keeps that. */
export function withConfidence(
  statements: readonly Statement[],
  reading: Pick<Reading, 'statements' | 'centrality'>,
  scorer: Scorer,
): Statement[] {
  let featuresOf: ReturnType<typeof decisionFeaturesIn> | undefined
  return statements.map((said) => {
    const { thought } = said
    if (said.section !== 'Decisions' || !thought || said.confidence === 0) return said
    if (isMereReport(thought)) return { ...said, section: 'Progress', role: 'done', confidence: 0 }
    const score = () => {
      featuresOf ??= decisionFeaturesIn(reading)
      return scoreOf(featuresOf(said, thought), scorer)
    }
    const saysEnough = said.terms.length >= (givesReason(said.text) ? 1 : 2)
    const confidence = saysEnough ? confidenceIn(thought, score) : 0
    return { ...said, confidence, weight: Math.max(said.weight, confidence >= CONFIDENT ? SURE_WEIGHT : 0) }
  })
}
