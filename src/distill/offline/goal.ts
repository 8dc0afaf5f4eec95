import { isQuestion } from './sentences.ts'
import type { Statement } from './statement.ts'
import { shareIn } from './terms.ts'

const MAX_GOAL = 320
/** A request this many turns after an opening question is what the question led up to. */
const LEAD_UP = 3

const isVoid = ({ text, terms, role }: Statement) => terms.length < 2 && role === 'errand' && !/\S \S/.test(text)
const couldBeGoal = (said: Statement) =>
  said.section === 'Goal' ||
  (said.speaker === 'user' &&
    !isVoid(said) &&
    (said.section === 'Progress' || (said.section === 'Instructions' && said.role !== 'rule')))

/** The opening request and as much around it as fits. How to go about it stays under Instructions. */
function goalsAmong(statements: readonly Statement[]): Statement[] {
  const candidates = statements.filter(couldBeGoal)
  const first = candidates.find(({ terms, text }) => terms.length > 0 || text.split(' ').length > 2) ?? candidates[0]
  if (!first) return []
  const opening = candidates.filter(({ turn }) => turn === first.turn)
  const request = opening.find(({ section, role }) => section !== 'Progress' || role === 'errand')
  let room = MAX_GOAL - (request?.text.length ?? 0)
  const goals = opening.filter((said) => {
    if (said === request) return true
    if (said.section === 'Goal') return !request || shareIn(said.terms, request.terms) < 0.9
    if (said.section === 'Instructions' && /^(?:please )?(?:use|keep)\b/i.test(said.text)) return false
    room -= said.text.length
    return room >= 0 || said === first
  })
  const looksAround = !request && goals.every(({ text }) => isQuestion(text) && !/^(?:why|how)\b/i.test(text))
  const later = candidates.find(
    ({ turn, section, terms, weight }) =>
      turn > first.turn && section === 'Instructions' && terms.length > 1 && weight > 0,
  )
  return looksAround && later && later.turn <= first.turn + LEAD_UP ? [...goals, later] : goals
}

/** Moves what the session set out to do under Goal. The titles of later plans stay as context. */
export function withGoal(statements: readonly Statement[]): Statement[] {
  const goals = new Set(goalsAmong(statements))
  return statements.map((said) => {
    if (goals.has(said)) return { ...said, section: 'Goal', weight: Math.max(said.weight, 1) }
    return said.section === 'Goal' ? { ...said, section: 'Context', text: `Plan: ${said.text}` } : said
  })
}
