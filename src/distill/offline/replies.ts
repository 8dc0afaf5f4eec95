import { ACCOMPLISHED, ALL_WELL, DIAGNOSIS, HYPOTHETICAL, LEANS_BACK, NARRATION, RECOMMENDS } from './cues/claims.ts'
import { IMPERATIVE, LACKS_SUBJECT } from './cues/requests.ts'
import { CONTRAST, REASON, ROUTINE_TOPIC } from './cues/sections.ts'
import type { Passage } from './passages.ts'
import { type Thought, thoughtsOf } from './reading.ts'
import { isQuestion } from './sentences.ts'
import { type Origin, type Statement, statement } from './statement.ts'
import { P } from './tune.ts'

/** How a reply stands in its turn. */
export interface Standing {
  /** It ends the turn or reports on it, where other replies are remarks between tool calls. */
  reports: boolean
  /** The turn changed files, so the report tells what was done. */
  worked: boolean
  /** It is a commit message, where the imperative tells what was done. */
  commit?: boolean
}

const TRAILING_NARRATION = /(?: [-–—]|[,;])(?: so| and)? (?:let me|I'll (?:check|look|verify))\b.*/i
const NAMES_OPTION = /\b[Oo]ption [1-9A-E]\b/
const FRAGMENT = /^\S+(?: \S+)?(?: \([^)]*\))?[.:]?$/

function isNoise({ text, section, passage }: Thought): boolean {
  if (passage.alternative || isQuestion(text) || NAMES_OPTION.test(text)) return true
  if (section === 'Decisions' || section === 'Dead ends') return false
  if (section === 'Next steps') return /\blet me\b/i.test(text)
  if (passage.kind === 'heading' && !ACCOMPLISHED.test(text) && text.split(' ').length < 6) return true
  return (
    NARRATION.test(text) ||
    RECOMMENDS.test(text) ||
    (FRAGMENT.test(text) && !ACCOMPLISHED.test(text) && !/[\u0e00-\ud7af]/.test(text))
  )
}

function wording({ text, section, passage }: Thought, commit: boolean): number {
  if (section) return P.agentCue
  if (ALL_WELL.test(text)) return 0.3
  let weight = 1
  if (DIAGNOSIS.test(text)) weight *= P.diagnosis
  if (ACCOMPLISHED.test(text)) weight *= P.accomplished
  if (REASON.test(text) || CONTRAST.test(text)) weight *= P.reason
  if (HYPOTHETICAL.test(text)) weight *= P.hypothetical
  if (ROUTINE_TOPIC.test(passage.topic)) weight *= P.routine
  if (IMPERATIVE.test(text) && !commit) weight *= P.imperative
  if (LEANS_BACK.test(text)) weight *= P.leans
  return weight
}

/** Gives a list item its subject back, and keeps a proposal from reading as work that was done. */
function completed({ text, passage: { topic } }: Thought, worked: boolean): string {
  if (!worked && IMPERATIVE.test(text)) return `Proposed: ${text}`
  const subject = LACKS_SUBJECT.test(text) && topic.match(/`[^`]{1,50}`/g)?.at(-1)
  return subject && !text.includes(subject) ? `${subject}: ${text}` : text
}

/** What the agent reported or found. Narration, questions and alternatives that it only offered are left out. */
export function replyStatements(
  passages: readonly Passage[],
  { reports, worked, commit = false }: Standing,
  origin: Origin,
): Statement[] {
  const place = reports ? (worked ? P.report : P.talk) : P.remark
  return thoughtsOf(passages)
    .map((thought) => ({ ...thought, text: thought.text.replace(TRAILING_NARRATION, '.') }))
    .filter((thought) => !isNoise(thought))
    .map((thought, index) => {
      const { text, section } = thought
      // Between tool calls, "next" and "not yet" are about the next minute.
      if (section === 'Next steps' && !reports)
        return statement('Progress', text, NARRATION.test(text) ? 0 : place, origin)
      const weight = section ? Math.max(place, P.cueFloor) : place / (1 + P.decay * index)
      return statement(
        section ?? 'Progress',
        section ? text : completed(thought, worked),
        weight * wording(thought, commit),
        origin,
      )
    })
}

/** "That failed" is about what the reply before it set out to try. */
export function withAttempt(reply: string, before: readonly Passage[]): string {
  if (!/^(?:that|this|it) (?:also |still )?(?:failed|did(?:n['’]t| not) (?:work|help)|made no difference)/i.test(reply)) return reply
  const attempt = /\b(?:let me|I'll|let's) try (.+?)[.:]?$/i.exec(before.at(-1)?.sentences.at(-1) ?? '')?.[1]
  return attempt ? `Tried ${attempt}, but t${reply.replace(/^it/i, 'that').slice(1)}` : reply
}
