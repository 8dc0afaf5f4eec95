import { CHORE, RULE } from './cues/requests.ts'
import { isQuestion } from './sentences.ts'
import { type Statement, statement } from './statement.ts'
import { shareIn } from './terms.ts'

const MAX_GOAL = 320
/** A request this many turns after an opening question is what the question led up to. */
const LEAD_UP = 3

const RULE_CLAUSE = /(?<=\S{3})(?:[,;]|,? and|,? but| [-–—]) (?=(?:never|always|don['’]?t|do not) )/i

const isRule = ({ text }: Statement) => RULE.test(text.slice(0, RULE_CLAUSE.exec(text)?.index).slice(0, 24))
const isVoid = ({ text, terms }: Statement) => terms.length < 2 && CHORE.test(text) && !/\S \S/.test(text)
const couldBeGoal = (said: Statement) =>
  said.section === 'Goal' ||
  (said.speaker === 'user' &&
    !isVoid(said) &&
    (said.section === 'Progress' || (said.section === 'Instructions' && !isRule(said))))

/** The opening request and as much around it as fits. How to go about it stays under Instructions. */
function goalsAmong(statements: readonly Statement[]): Statement[] {
  const candidates = statements.filter(couldBeGoal)
  const first = candidates.find(({ terms, text }) => terms.length > 0 || text.split(' ').length > 2) ?? candidates[0]
  if (!first) return []
  const opening = candidates.filter(({ turn }) => turn === first.turn)
  const request = opening.find(({ section }) => section !== 'Progress')
  let room = MAX_GOAL - (request?.text.length ?? 0)
  const goals = opening.filter((said) => {
    if (said === request) return true
    if (said.section === 'Goal') return !request || shareIn(said.terms, request.terms) < 0.9
    if (said.section === 'Instructions' && (RULE.test(said.text) || /^(?:please )?(?:use|keep)\b/i.test(said.text)))
      return false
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

/** "Add X, and never use Y" is a goal and an instruction. */
function asGoal(said: Statement): Statement[] {
  const weight = Math.max(said.weight, 1)
  const rule = said.speaker === 'user' ? RULE_CLAUSE.exec(said.text) : null
  if (!rule) return [{ ...said, section: 'Goal', weight }]
  return [
    statement('Goal', said.text.slice(0, rule.index), weight, said),
    statement('Instructions', said.text.slice(rule.index + rule[0].length), weight, said),
  ]
}

/** Moves what the session set out to do under Goal. The titles of later plans stay as context. */
export function withGoal(statements: readonly Statement[]): Statement[] {
  const goals = new Set(goalsAmong(statements))
  return statements.flatMap((said) => {
    if (goals.has(said)) return asGoal(said)
    return said.section === 'Goal' ? { ...said, section: 'Context', text: `Plan: ${said.text}` } : said
  })
}
