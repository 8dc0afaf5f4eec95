import type { Section } from '../../conversation/summary.ts'
import { LEANS_BACK } from './cues/claims.ts'
import { CHORE, REQUEST, RULE } from './cues/requests.ts'
import { REASON } from './cues/sections.ts'
import { withoutRecommended } from './proposal.ts'
import { ownWords, read, type Thought, thoughtsOf } from './reading.ts'
import { isQuestion, joined } from './sentences.ts'
import { type Origin, type Statement, statement } from './statement.ts'
import { isForeign, termsOf } from './terms.ts'
import { fading, USER } from './weights.ts'

const MAX_WITH_REMARK = 200
const MAX_WITH_QUOTATION = 420

const ASKS_TO_KNOW =
  /^(?:q: |question: |but |so |and )?(?:how|what|why|where|which|who|when|is|are|does|did|do (?:we|you|i)|has|was)\b/i
const PROPOSES = /\b(?:can|could|would|will) you\b|\b(?:can|could|shall) we\b|\b(?:please|let's)\b/i

function asks(sentence: string): boolean {
  const text = ownWords(sentence)
  if (isQuestion(text)) return PROPOSES.test(text) && !ASKS_TO_KNOW.test(text)
  return RULE.test(text) || (REQUEST.test(text) && !ASKS_TO_KNOW.test(text))
}

/** "It doesn't work" is a report. It is a dead end only with what was tried, or why it cannot work. */
const reportsFault = (text: string) =>
  /n'?t work|not work/.test(text) && !/\btried\b|\bdid/i.test(text) && !REASON.test(text)

/** The user's own sections, where a command outranks a choice: "use X, not Y" is an instruction. */
function placed({ text, section, passage }: Thought, isOrder: boolean): Section | undefined {
  if (section === 'Decisions' && /^use\b/i.test(text) && !REASON.test(text)) return 'Instructions'
  if (section && /^(?:never|always|don'?t|do not)\b/i.test(text)) return 'Instructions'
  if (passage.alternative || (section === 'Dead ends' && reportsFault(text))) return undefined
  if (section) return section
  if (isOrder || /^(?:no|nein|non|não)[,.!] /i.test(text)) return isQuestion(text) ? undefined : 'Instructions'
  return asks(text) || (passage.kind === 'item' && !isQuestion(text) && asks(passage.topic))
    ? 'Instructions'
    : undefined
}

function weightOf(text: string, section: Section | undefined): number {
  if (CHORE.test(text) && termsOf(text).length < 2 && !RULE.test(text)) return 0
  if (!section) return isQuestion(text) ? USER.question : USER.remark
  if (section !== 'Instructions') return USER.binding
  return RULE.test(text) ? USER.binding : USER.request
}

/** People write in fragments. A remark is kept with the request or the remark beside it, while the two stay short. */
function belongTogether(last: Thought, next: Thought): boolean {
  const length = last.text.length + next.text.length
  if (next.text.startsWith('"') && !next.section) return length < MAX_WITH_QUOTATION
  if (length > MAX_WITH_REMARK) return false
  if (!next.section) return !last.section || (last.section === 'Instructions' && !isQuestion(next.text))
  if (next.section !== 'Instructions' || RULE.test(next.text)) return false
  return !last.section && (LEANS_BACK.test(next.text) || /\b(?:it|this|that|them|these)\b/.test(next.text))
}

/**
 * What the user said in their own words. A remark or a question goes under Progress, beside its answer.
 * With `isOrder`, all but a question is an instruction: the best reading of a language whose cues are not known.
 */
export function promptStatements(prompt: string, origin: Origin, isOrder = isForeign(prompt)): Statement[] {
  const parts: Thought[] = []
  for (const thought of thoughtsOf(read(prompt), asks)) {
    const next = { ...thought, section: placed(thought, isOrder) }
    const last = parts.at(-1)
    if (last && belongTogether(last, next)) {
      last.text = joined(last.text, next.text)
      last.section ??= next.section
    } else parts.push(next)
  }
  // In a long paste, the user's own words are at the start and the end.
  const centrality = (index: number) => fading(6 * Math.min(index, parts.length - 1 - index))
  return parts.map(({ text, section }, index) =>
    statement(section ?? 'Progress', text, weightOf(text, section) * centrality(index), origin),
  )
}

/** A bare slash command is explained by what the agent first said that it would do. It can be a goal, but no more. */
export function commandStatements(command: string, reply: string, origin: Origin): Statement[] {
  const [, name, words] = /^(\S+)\s*(.*)/s.exec(command) ?? []
  const [first, ...rest] = promptStatements(words ?? '', origin, true)
  if (first) return [statement(first.section, `${name} ${first.text}`, first.weight, origin), ...rest]
  if (words) return [statement('Progress', command, USER.remark, origin)]
  const intention = read(reply)[0]?.sentences[0]?.replace(/^(?:I'll|I will|Let me) /, '')
  return [statement('Instructions', intention ? `${name}: ${intention}` : command, 0, origin)]
}

/** An answer to a question that the agent put in a form. It is a decision unless the question only asked for a fact. */
export function formAnswer(question: string, answer: string, origin: Origin): Statement {
  const asksFact =
    /^(?:did|have|has|was|were|is|are|does|what (?:is|was|did|does|happen))\b/i.test(question) &&
    !/should|prefer|want|like|ok/i.test(question)
  return statement(
    asksFact ? 'Progress' : 'Decisions',
    `${question} → ${withoutRecommended(answer)}`,
    USER.binding,
    origin,
  )
}
