import { textsOf } from '../conversation/summary.ts'
import type { Turn } from '../conversation/turn.ts'
import { ownTurns } from '../distill/content.ts'
import { relativeText } from '../distill/paths.ts'
import type { Session } from '../memory/session-file.ts'
import type { Redactor } from '../redact/redactor.ts'
import { oneLine } from '../util/text.ts'
import type { Step } from './steps.ts'

/** What the user asked for on the way to a commit. Pure. */

interface Talk {
  turns: readonly Turn[]
  roots: readonly string[]
  summary?: Session
}

/** Shorter prompts, such as "yes, do it", only agree to what was asked before. */
const MIN_REQUEST_LENGTH = 20
const PROMPTS_SEARCHED = 3

/** The last prompt of these turns that says what is wanted. */
function promptOf(turns: readonly Turn[], roots: readonly string[]): string | undefined {
  const prompts = ownTurns(turns)
    .flatMap(({ entries }) => entries)
    .flatMap((entry) => (entry.kind === 'prompt' ? entry.text : []))
  const prompt = prompts.findLast((text) => text.length >= MIN_REQUEST_LENGTH) ?? prompts[0]
  return prompt && oneLine(relativeText(prompt, roots))
}

/** The prompt that led to the first edit. */
export function requestOf({ turns, roots, summary }: Talk, leading: readonly Step[]): string {
  const start = (leading.find(({ files }) => files.length > 0) ?? leading[0])?.turn.number
  const before = turns.filter(
    ({ number }) => number <= (start ?? 0) && leading.some(({ turn }) => turn.number === number),
  )
  return promptOf(before, roots) || (textsOf(summary?.items ?? [], 'Goal')[0] ?? '')
}

/** What was asked in each of these turns, or just before it where the user only agreed. */
export function askedIn({ turns, roots }: Talk, writing: readonly number[], redact: Redactor) {
  return writing.flatMap((turn) => {
    const prompt = promptOf(turns.filter(({ number }) => number <= turn).slice(-PROMPTS_SEARCHED), roots)
    return prompt ? { turn, request: redact(prompt) } : []
  })
}
