import {
  ACCOMPLISHED,
  ALL_WELL,
  DIAGNOSIS,
  HYPOTHETICAL,
  LEANS_BACK,
  NARRATION,
  RECALLS,
  RECOMMENDS,
  TERSELY_DONE,
} from './cues/claims.ts'
import { IMPERATIVE, LACKS_SUBJECT } from './cues/requests.ts'
import { DECIDED, ROUTINE_TOPIC } from './cues/sections.ts'
import type { Passage } from './passages.ts'
import { isArgued, type Thought, thoughtsOf } from './reading.ts'
import { isQuestion } from './sentences.ts'
import { type Origin, type Statement, statement } from './statement.ts'
import { FACTOR, fading, PLACE } from './weights.ts'

/** Where a text of the agent's stands. In a commit message, the imperative tells what was done. */
type Place = 'commitBody' | 'reportOfWork' | 'answer' | 'betweenTools'

const TRAILING_NARRATION = /(?: [-–—]|[,;])(?: so| and)? (?:let me|I'll (?:check|look|verify))\b.*/i
const NAMES_OPTION = /\b[Oo]ption [1-9A-E]\b/
const FRAGMENT = /^\S+(?: \S+)?(?: \([^)]*\))?[.:]?$/

function isNoise({ text, section, passage }: Thought): boolean {
  if (passage.alternative || isQuestion(text) || NAMES_OPTION.test(text) || RECALLS.test(text)) return true
  if (section === 'Decisions' || section === 'Dead ends') return false
  if (section === 'Next steps') return /\blet me\b/i.test(text)
  if (passage.kind === 'heading' && !ACCOMPLISHED.test(text) && text.split(' ').length < 6) return true
  return (
    NARRATION.test(text) ||
    RECOMMENDS.test(text) ||
    (FRAGMENT.test(text) && !ACCOMPLISHED.test(text) && !TERSELY_DONE.test(text) && !/[\u0e00-\ud7af]/.test(text))
  )
}

/** Between tool calls, an imperative, "next I'll" and an unargued "I'll use" are all about the next minute. */
function isPassing({ text, section }: Thought): boolean {
  if (section === 'Decisions') return !DECIDED.test(text) && NARRATION.test(text) && !isArgued(text)
  return section ? section === 'Next steps' && NARRATION.test(text) : IMPERATIVE.test(text)
}

const POINTS_AT_LINE = /^(?:Lines? \d|`[^`]*:\d[\d,-]*`)/
const WORDS = / [a-z]|[\u0400-\u1fff\u3040-\ud7af]{2}/g
const isTerse = (text: string) =>
  POINTS_AT_LINE.test(text) || (text.replace(/`[^`]*`/g, '').match(WORDS)?.length ?? 0) < 3

function wording({ text, passage }: Thought, isCommit: boolean): number {
  if (ALL_WELL.test(text)) return FACTOR.allWell
  let weight = ACCOMPLISHED.test(text) ? FACTOR.accomplished : isTerse(text) ? FACTOR.terse : 1
  if (DIAGNOSIS.test(text)) weight *= FACTOR.diagnosis
  if (isArgued(text)) weight *= FACTOR.reasoned
  if (HYPOTHETICAL.test(text) || (!isCommit && IMPERATIVE.test(text))) weight *= FACTOR.hypothetical
  if (LEANS_BACK.test(text)) weight *= FACTOR.leansBack
  return ROUTINE_TOPIC.test(passage.topic) ? weight * FACTOR.routine : weight
}

/** Gives a list item its subject back, and keeps a proposal from reading as work that was done. */
function completed({ text, passage: { topic } }: Thought, place: Place): string {
  if (place === 'answer' && IMPERATIVE.test(text)) return `Proposed: ${text}`
  const subject = LACKS_SUBJECT.test(text) && topic.match(/`[^`]{1,50}`/g)?.at(-1)
  return subject && !text.includes(subject) ? `${subject}: ${text}` : text
}

/** What the agent reported or found. Narration, questions and alternatives that it only offered are left out. */
export function replyStatements(passages: readonly Passage[], place: Place, origin: Origin): Statement[] {
  return thoughtsOf(passages)
    .map((thought) => ({ ...thought, text: thought.text.replace(TRAILING_NARRATION, '.') }))
    .filter((thought) => !isNoise(thought) && !(place === 'betweenTools' && isPassing(thought)))
    .map((thought, index) => {
      const { text, section } = thought
      if (section && !(section === 'Next steps' && place === 'betweenTools'))
        return statement(section, text, PLACE.binding, origin)
      return statement(
        'Progress',
        completed(thought, place),
        PLACE[place] * fading(index) * wording(thought, place === 'commitBody'),
        origin,
      )
    })
}

/** "That failed" is about what the reply before it set out to try. */
export function withAttempt(reply: string, before: string): string {
  if (!/^(?:that|this|it) (?:also |still )?(?:failed|did(?:n['’]t| not) (?:work|help)|made no difference)/i.test(reply))
    return reply
  const attempt = /\b(?:let me|I'll|let's) try (.{3,150}?)[.:]?$/i.exec(before.slice(-200).trim())?.[1]
  return attempt ? `Tried ${attempt}, but t${reply.replace(/^it/i, 'that').slice(1)}` : reply
}
