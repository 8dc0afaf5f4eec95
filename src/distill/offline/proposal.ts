import { type Passage, passagesOf } from './passages.ts'
import { isQuestion, joined, withoutFiller } from './sentences.ts'

/** A reply, read as something that the user may say yes to or pick from. */
export interface Proposal {
  passages: Passage[]
  /** The question that it ends on. */
  question: string
  /** The sentence in which the agent recommends something. */
  advice: string
}

export interface Option {
  text: string
  /** It was one of several ways to go, rather than one of several things to do. */
  exclusive: boolean
  reason?: string
}

const RECOMMENDS =
  /\b(?:I(?:['’]d| would)?(?: still)? (?:recommend|suggest|propose|lean|go with)|my (?:recommendation|suggestion|instinct|proposal)|better approach|seems (?:best|cleanest))\b/i
/** Under a question, "Reusable - works on any project" is a way to go, and no task. */
const NAME_AND_GLOSS = /^(?!Add|Fix|Remove|Run|Start|Update)[^`]{3,40} [-–—] \S/
const SHORT_NAME = 50
/** Its list is of faults or tasks, so to pick "Tokens never expire" is not to decide on it. */
const ASKS_FOR_WORK = /\b(?:I|we|to) (?:fix|address|tackle|work on|start (?:with|on))(?: first| next| now)?\?$/i

export const withoutRecommended = (text: string): string => text.replace(/ ?\(recommended\)/i, '')

export function proposalIn(reply: string): Proposal {
  const passages = passagesOf(reply, (lead) => !RECOMMENDS.test(lead))
  const sentences = passages.flatMap((passage) => passage.sentences.map(withoutFiller))
  return {
    passages,
    question: sentences.slice(-3).findLast(isQuestion) ?? '',
    advice: sentences.findLast((sentence) => RECOMMENDS.test(sentence) && !isQuestion(sentence)) ?? '',
  }
}

/** One of "(a) this or (b) that". */
function optionWithin(question: string, marker: string): Option | undefined {
  const parts = question.split(/(?:,? or|[,;:])? \(?([1-9a-e])\) /i)
  const at = parts.findIndex((part, index) => index % 2 === 1 && part.toUpperCase() === marker.toUpperCase())
  const text = at > 0 && parts.length > 3 ? parts[at + 1]?.replace(/\?$/, '') : undefined
  return text ? { text, exclusive: true } : undefined
}

/** The option with this number or letter: its name, its first words if the name says little, and why it was advised. */
export function optionOf({ passages, question, advice }: Proposal, marker: string): Option | undefined {
  const marked = passages.filter((passage) => passage.marker === marker.toUpperCase())
  const option = marked.findLast(({ alternative }) => alternative) ?? marked.at(-1)
  if (!option) return optionWithin(question, marker)
  const under = option.kind === 'heading' ? passages[passages.indexOf(option) + 1] : undefined
  const [name = '', more] = [...option.sentences, ...(under && !under.marker ? under.sentences : [])]
  const text = more && name.length < SHORT_NAME ? joined(name, more) : name.replace(/(?<=.{40}); .*/, '')
  const advised = advice.split(/\W+/).includes(marker.toUpperCase())
  return {
    text: withoutRecommended(text).replace(/\.$/, ''),
    exclusive:
      !ASKS_FOR_WORK.test(question) &&
      (option.alternative || /\b(?:which|prefer)/i.test(question) || (question !== '' && NAME_AND_GLOSS.test(name))),
    reason: advised ? /(?:\b(?:because|since):?| [-–—]) (.{10,140}?)(?:[;.] |\.?$)/.exec(advice)?.[1] : undefined,
  }
}
