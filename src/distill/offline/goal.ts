import * as cue from './cues.ts'
import { isQuestion } from './sentences.ts'
import type { Statement } from './statement.ts'
import { shareIn } from './terms.ts'

const MAX_GOAL = 320

const isRule = ({ text }: Statement) => cue.RULE.test(text.slice(0, 24))
const couldBeGoal = (said: Statement) =>
  said.section === 'Goal' ||
  (said.speaker === 'user' && (said.section === 'Progress' || (said.section === 'Instructions' && !isRule(said))))

/** The opening request, as far as it fits, and the first real request if the session opened with a mere question. */
function goalsAmong(statements: readonly Statement[]): Statement[] {
  const candidates = statements.filter(couldBeGoal)
  const first = candidates.find(({ terms }) => terms.length > 0) ?? candidates[0]
  const opening = candidates.filter(({ turn }) => turn === first?.turn)
  const request = opening.find(({ section }) => section !== 'Progress')
  let room = MAX_GOAL - (request?.text.length ?? 0)
  const goals = opening.filter((said) => {
    if (said === request) return true
    if (said.section === 'Goal') return !request || shareIn(said.terms, request.terms) < 0.9
    if (said.section === 'Instructions' && said.turn === request?.turn && cue.RULE.test(said.text)) return false
    room -= said.text.length
    return room >= 0 || said === first
  })
  const isVague = goals.every(({ text, terms }) => terms.length < 2 || (!request && isQuestion(text)))
  const later = candidates.find(
    (said) => !goals.includes(said) && said.section !== 'Progress' && said.terms.length > 2 && said.weight > 0,
  )
  return isVague && later && later.turn <= (first?.turn ?? 0) + 3 ? [...goals, later] : goals
}

/** Moves what the session set out to do under Goal. The titles of later plans stay as context. */
export function withGoal(statements: readonly Statement[]): Statement[] {
  const goals = new Set(goalsAmong(statements))
  return statements.map((said) => {
    if (goals.has(said)) return { ...said, section: 'Goal', weight: Math.max(said.weight, 1) }
    return said.section === 'Goal' ? { ...said, section: 'Context', text: `Plan: ${said.text}` } : said
  })
}
