/** How much one request reads as a rule, by its wording alone. */
import type { Ask } from './asks.ts'
import { governsChore } from './practice.ts'

const DIRECTS =
  /^(?:(?:be )?us(?:e|ing)|keep|prefer|avoid|follow|stick|make sure|ensure|don'?t|do not|never|not|stop)\b/i
const REMINDS = /\b(?:don'?t|do not) forget\b/i
const GENERALISES = /\b(?:each|every|wh(?:en|er)ever|if possible|our|existing|instead of|rather than|before|first)\b/i
/** It points at something in the conversation, so it means little in another. */
const POINTS =
  /\b(?:this|these|those|here|above|the same|again|now|that one)\b|\b(?:it|that(?: \w+)?|them)(?: and\b|\W*$)/i
const HEDGES = /\b(?:maybe|wonder\w*|perhaps|might|consider|alternatively)\b/i
/** "Don't change anything, just tell me" limits one task. */
const LIMITS_THE_TASK = /\b(?:don'?t|do not|not)\b.*\b(?:anything|but|just)\b/i
/** Quoted output, code, arrows and numbers belong to one occasion. */
const SHOWS = /["`<>{}#\d]|\w[_/]\w|[a-z][A-Z]/

const SIGNS: [worth: number, holds: (ask: Ask) => boolean][] = [
  [0.8, ({ isLasting }) => isLasting],
  [0.5, ({ practices }) => practices.length > 0],
  [0.4, ({ practices, terms, forbids }) => practices.length === 0 && governsChore(terms, forbids)],
  [0.2, ({ practices }) => practices.length > 1],
  [0.4, ({ text, saying }) => DIRECTS.test(text) || REMINDS.test(saying.text)],
  [0.1, ({ terms }) => terms.includes('use')],
  [0.2, ({ saying }) => GENERALISES.test(saying.text)],
  [-0.2, ({ mood }) => mood === 'hint'],
  [-0.15, ({ saying }) => saying.opens],
  [-0.4, ({ saying }) => saying.among > 5],
  [-0.4, ({ text }) => POINTS.test(text)],
  [-0.3, ({ saying }) => HEDGES.test(saying.text)],
  [-0.3, ({ text }) => SHOWS.test(text)],
  [-0.8, ({ saying, isLasting }) => !isLasting && LIMITS_THE_TASK.test(saying.text)],
]

const MOST_FROM_CLASSIFIER = 0.4

/** About 0 for a feature request, 0.5 for a chore such as "add a test", and 1 or more for what is worded as a rule. */
export function ruleLikeness(ask: Ask): number {
  const signs = SIGNS.reduce((sum, [worth, holds]) => sum + (holds(ask) ? worth : 0), 0)
  return signs + Math.min(ask.saying.ruleOdds, MOST_FROM_CLASSIFIER)
}

const PLAIN_LENGTH = 80
const PER_CHARACTER = 1 / 200
const FOR_PARTICULARS = 0.3

/** With no other session to show which part matters, the rest of the sentence counts against it too. */
export function likenessAlone(ask: Ask): number {
  const { text } = ask.saying
  const forLength = Math.max(0, text.length - PLAIN_LENGTH) * PER_CHARACTER
  return ruleLikeness(ask) - forLength - (SHOWS.test(text.replace(ask.text, '')) ? FOR_PARTICULARS : 0)
}

/** Whether an agent in another session would understand the words. */
export const standsAlone = (text: string): boolean =>
  ![POINTS, HEDGES, SHOWS, LIMITS_THE_TASK].some((sign) => sign.test(text))
