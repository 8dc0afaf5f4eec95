import { isQuestion } from './sentences.ts'
import { type Statement, statement } from './statement.ts'
import { isExact } from './terms.ts'

const MAX_ASKED = 170
const SHORT_OUTCOME = 50

/** "That would be risky" and "Created ABC-12" mean nothing without the words that they answer, so the two become one. */
export function withExchange(turn: readonly Statement[]): readonly Statement[] {
  const answer = turn.find(({ speaker }) => speaker === 'agent')
  const prompt = turn.filter(({ speaker }) => speaker === 'user')
  if (!answer) return turn
  const rebuts = answer.section === 'Dead ends' && /^(?:that|this|it)\b/i.test(answer.text)
  const concludes = answer.role === 'done' && answer.text.length < SHORT_OUTCOME && answer.terms.some(isExact)
  const asked = rebuts ? prompt.at(-1) : concludes && prompt.find(({ role, weight }) => weight > 0 && role === 'errand')
  if (
    !asked ||
    asked.text.length > MAX_ASKED ||
    (rebuts && !isQuestion(asked.text) && asked.section !== 'Instructions')
  )
    return turn
  const whole = statement(
    answer.section,
    `${asked.text} → ${answer.text}`,
    Math.max(asked.weight, answer.weight),
    rebuts ? answer : asked,
  )
  return turn.flatMap((said) => (said === asked ? whole : said === answer ? [] : said))
}
