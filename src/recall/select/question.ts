import { tokensOf } from '../../search/terms.ts'
import { EVERYDAY } from '../index/common-words.ts'
import { isIdentifier, topicOf } from '../index/topics.ts'

/** A term of a prompt. */
export interface Sought {
  term: string
  /** The word or the name that it is from, as typed. */
  typed: string
  /** How much it says, whatever its rarity: most for a name from the code, least for an everyday word. */
  emphasis: number
  /** It is spelt as no ordinary word is: an identifier, a file's name, an acronym or an error's code. */
  isName: boolean
  /** It is among the prompt's first words, or its last. A request is there, and what was pasted lies between. */
  opens: boolean
  closes: boolean
}

export interface Question {
  sought: Sought[]
  /** The terms of its words, in order. */
  words: string[]
  /** It is the argument of a slash command, which mostly names a task. */
  isCommand: boolean
}

/** Of a long prompt, only this much of each end is read. */
const READ_CHARACTERS = { start: 1700, end: 300 }
const TOKENS = { opening: 32, closing: 24 }
const MAX_SOUGHT = 40
const SLASH_COMMAND = /^\s*\/[\w:-]+(?=\s|$)/
const ACRONYM_OR_ERROR = /^(?:[A-Z]{3,5}$|E(?:CONN|NO|ADDR|ACCES|EXIST|TIMEDOUT|MFILE|RESOLVE))/
const EMPHASIS = { identifier: 1.5, word: 1, name: 0.7, piece: 0.5, everyday: 0.25 }

/** Stemming the whole list would take longer than the rest of a short prompt's hook, so the usual endings are tried. */
const isEveryday = (term: string) =>
  ['', 'e', 'ion', 'ate', 'ation', 'ent', 'ic', 'ure', 'y'].some((ending) => EVERYDAY.has(term + ending)) ||
  EVERYDAY.has(term.replace(/i$/, 'y'))

/** The name of a slash command, a link, and the upper folders of a path would match whatever the subject. */
const withoutMachinery = (prompt: string) =>
  prompt.replace(SLASH_COMMAND, ' ').replace(/\bhttps?:\/\/\S+|(?<![\w.@/-])\/?(?:[\w.@-]+\/){2,}(?=[\w.-]+\.\w)/g, ' ')

function endsOf(prompt: string): string {
  const { start, end } = READ_CHARACTERS
  return prompt.length > start + end ? `${prompt.slice(0, start)} ${prompt.slice(-end)}` : prompt
}

type Spelt = Pick<Sought, 'term' | 'emphasis' | 'isName'>

function termsOfToken(token: string): { words: Spelt[]; whole: Spelt[] } {
  const { words, whole, isUnspaced } = topicOf(token)
  const isCode = isIdentifier(token)
  const ofWord = whole || isUnspaced ? EMPHASIS.piece : EMPHASIS.word
  const ofWhole = { emphasis: isCode ? EMPHASIS.identifier : EMPHASIS.name, isName: isCode || token.includes('.') }
  return {
    words: words.map((term) =>
      isEveryday(term)
        ? { term, emphasis: EMPHASIS.everyday, isName: false }
        : { term, emphasis: ofWord, isName: ACRONYM_OR_ERROR.test(token) },
    ),
    whole: whole ? [{ term: whole, ...ofWhole }] : [],
  }
}

const priorityOf = ({ emphasis, opens, closes }: Sought) => emphasis * (opens || closes ? 2 : 1)

export function questionOf(prompt: string): Question {
  const byTerm = new Map<string, Sought>()
  const inOrder: string[] = []
  const tokens = tokensOf(withoutMachinery(endsOf(prompt)))
  for (const [at, typed] of tokens.entries()) {
    const { words, whole } = termsOfToken(typed)
    for (const spelt of [...whole, ...words]) {
      const known = byTerm.get(spelt.term)
      const strongest = known && known.emphasis >= spelt.emphasis ? known : { ...spelt, typed }
      const opens = known?.opens ?? at < TOKENS.opening
      byTerm.set(spelt.term, { ...strongest, opens, closes: at >= tokens.length - TOKENS.closing })
    }
    inOrder.push(...words.map(({ term }) => term))
  }
  const sought = [...byTerm.values()].sort((a, b) => priorityOf(b) - priorityOf(a)).slice(0, MAX_SOUGHT)
  return { sought, words: inOrder, isCommand: SLASH_COMMAND.test(prompt) }
}

/** An acknowledgement or an errand, such as "commit this", is not worth a look-up. */
export const hasSubject = ({ sought }: Question): boolean => sought.some(({ emphasis }) => emphasis > EMPHASIS.everyday)
