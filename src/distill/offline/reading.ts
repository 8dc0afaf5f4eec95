import type { Section } from '../../conversation/summary.ts'
import { ACCOMPLISHED, CORRECTION, LEANS_BACK, NARRATION } from './cues/claims.ts'
import {
  CHOOSES,
  CONTRAST,
  DECIDED,
  DECISION_TOPIC,
  FAILED,
  FAILURE_TOPIC,
  LATER,
  LATER_TOPIC,
  OPENS_REASON,
  REASON,
} from './cues/sections.ts'
import { type Passage, passagesOf } from './passages.ts'
import { isQuestion, joined, withoutFiller } from './sentences.ts'
import { MAX_JOINED } from './statement.ts'

/** One or two sentences that belong together, and the section that their own words put them in. */
export interface Thought {
  text: string
  section?: Section
  passage: Passage
}

function sectionOfTopic(topic: string): Section | undefined {
  if (topic === '') return undefined
  if (LATER_TOPIC.test(topic)) return 'Next steps'
  if (DECISION_TOPIC.test(topic)) return 'Decisions'
  return FAILURE_TOPIC.test(topic) ? 'Dead ends' : undefined
}

export const read = (markdown: string): Passage[] => passagesOf(markdown, (lead) => sectionOfTopic(lead) !== undefined)

const CONDITION = /^(?:if|when|unless|once|whether|suppose)\b/i
const TOOLING = /\b(?:tool|skill|(?:sub)?agent|grep)\b/i

/** Quoted text, code and asides have no say in what a sentence is doing. */
export const ownWords = (sentence: string): string =>
  sentence.replace(/`[^`]*`|"[^"]*"| ?\([^()]*\)/g, (aside) => (aside.endsWith(')') ? '' : 'it'))

/** It gives a reason, or names what it turns down. */
export const isArgued = (sentence: string): boolean =>
  REASON.test(sentence) || CONTRAST.test(sentence) || sentence.includes(' over ')

/** What the sentence says of itself, whoever said it. */
function sectionOf(sentence: string): Section | undefined {
  if (isQuestion(sentence) || CONDITION.test(sentence)) return undefined
  const own = ownWords(sentence)
  if (DECIDED.test(own) && !/^(?:next|todo)\b/i.test(own)) return 'Decisions'
  if (FAILED.test(own)) return 'Dead ends'
  if (LATER.test(own)) return 'Next steps'
  if (!CHOOSES.test(own) || TOOLING.test(own)) return undefined
  return isArgued(own) || /^I(?:['’]ll| will) use (?!.* to )/.test(own) ? 'Decisions' : undefined
}

const CLAUSE_BREAK =
  /(?:,? so |; (?:so )?|, (?:and|but) )(?=(?:I|we|let's|next|never|don't|do not|always)\b)|; |, (?=(?:never|don't|do not|always) )/i

/** "X failed, so we chose Y" is a dead end and a decision. */
function clausesOf(sentence: string): string[] {
  const split = CLAUSE_BREAK.exec(sentence)
  if (!split) return [sentence]
  const first = sentence.slice(0, split.index)
  const second = sentence.slice(split.index + split[0].length)
  const [before, after] = [sectionOf(first), sectionOf(second)]
  return after && before !== after && (before || (after === 'Next steps' && ACCOMPLISHED.test(first)))
    ? [`${first}.`, second]
    : [sentence]
}

/** Whether a sentence with no section of its own is needed to make sense of the one before it, or needs that one. */
function continues(last: Thought, text: string): boolean {
  if (isQuestion(text) || isQuestion(last.text) || NARRATION.test(text)) return false
  if (CORRECTION.test(text)) return false
  const wantsReason =
    (last.section === 'Decisions' || last.section === 'Dead ends') &&
    !REASON.test(last.text) &&
    !/\bbut\b|: |但/.test(last.text)
  return OPENS_REASON.test(text) || LEANS_BACK.test(text) || (wantsReason && !ACCOMPLISHED.test(text))
}

const ENDS_ON_PRONOUN = /^(?:\S+ ){2,5}(?:that|this|it|them|those)(?: yet| later| tomorrow)?[.!]?$/

/** "It failed" and "That is for later" give their section to the sentence that names what they mean. */
const refersBack = (last: Thought, { text, section }: Thought) =>
  !last.section &&
  (section === 'Dead ends' || section === 'Next steps') &&
  (LEANS_BACK.test(text) || (section === 'Next steps' && ENDS_ON_PRONOUN.test(text))) &&
  !isQuestion(last.text)

function belongsTo(last: Thought, next: Thought, standsAlone: (sentence: string) => boolean): boolean {
  if (last.text.length + next.text.length >= MAX_JOINED) return false
  if (last.passage !== next.passage) return last.section !== undefined && OPENS_REASON.test(next.text)
  if (refersBack(last, next)) return true
  if (next.section) return next.section === last.section && LEANS_BACK.test(next.text)
  return !standsAlone(next.text) && (continues(last, next.text) || sectionOfTopic(last.passage.topic) !== undefined)
}

/** `standsAlone` keeps a sentence from being joined to the one before it. */
export function thoughtsOf(passages: readonly Passage[], standsAlone = (_sentence: string) => false): Thought[] {
  const thoughts: Thought[] = []
  for (const passage of passages) {
    const listed = passage.kind === 'heading' ? undefined : sectionOfTopic(passage.topic)
    for (const text of passage.sentences.map(withoutFiller).filter(Boolean).flatMap(clausesOf)) {
      const last = thoughts.at(-1)
      const next = { text, section: sectionOf(text), passage }
      if (last && belongsTo(last, next, standsAlone)) {
        last.text = joined(last.text, text)
        last.section ??= next.section
      } else thoughts.push(listed && !isQuestion(text) ? { ...next, section: listed } : next)
    }
  }
  return thoughts
}
