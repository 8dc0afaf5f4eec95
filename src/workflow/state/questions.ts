import { UserError } from '../../util/errors.ts'
import { listed, oneLine } from '../../util/text.ts'
import { who } from './describe.ts'
import type { Intent } from './intent.ts'
import { journalOf } from './journal.ts'

const SHOWN_ID_LENGTH = 6

export const questionId = (eventId: string): string => eventId.slice(0, SHOWN_ID_LENGTH)

/** Every question that was noted, in order, with its last answer. */
export function questionsOf(intent: Pick<Intent, 'events'>) {
  const { notes, answers } = journalOf(intent)
  return notes
    .filter(({ data }) => data.kind === 'open-question')
    .map((asked) => ({ asked, answer: answers.findLast(({ data }) => data.target === asked.id) }))
}

export interface OpenQuestion {
  id: string
  text: string
  askedBy: string
}

export const openQuestionsOf = (intent: Pick<Intent, 'events'>): OpenQuestion[] =>
  questionsOf(intent).flatMap(({ asked, answer }) =>
    answer ? [] : { id: questionId(asked.id), text: asked.data.text, askedBy: who(asked) },
  )

/** The question that someone meant by the start of its id, or by words that only one open question has. */
export function questionNamed(intent: Intent, typed: string) {
  const wanted = oneLine(typed).toLowerCase()
  const all = questionsOf(intent)
  const byId = all.filter(({ asked }) => wanted.length >= SHOWN_ID_LENGTH && asked.id.startsWith(wanted))
  const byWords = all.filter(({ asked, answer }) => wanted && !answer && asked.data.text.toLowerCase().includes(wanted))
  const [found, ...others] = byId.length > 0 ? byId : byWords
  if (found && others.length === 0) return found.asked
  const open = openQuestionsOf(intent).map(({ id, text }) => `${id}: ${text}`)
  throw new UserError(`${found ? 'Several open questions match' : 'No open question matches'} "${oneLine(typed)}".`, {
    hint: listed('Name one by its id:', open) || 'This workflow has no open question.',
  })
}

export const answeredQuestions = (intent: Intent): string[] =>
  questionsOf(intent).flatMap(({ asked, answer }) =>
    answer ? `${asked.data.text} Answer: ${answer.data.text} (${who(answer)})` : [],
  )
