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
  /** It is spelt as no ordinary word is: an identifier, a file's name or an acronym. */
  isName: boolean
}

export interface Question {
  sought: Sought[]
  /** Terms that were typed side by side. */
  phrases: [string, string][]
}

/** A pasted log says what it is about near its start. */
const MAX_READ_CHARACTERS = 2000
const MAX_SOUGHT = 40
const EMPHASIS = { identifier: 1.5, word: 1, name: 0.7, piece: 0.5, everyday: 0.25 }

/** Stemming the whole list would take longer than the rest of a short prompt's hook, so the usual endings are tried. */
const isEveryday = (term: string) =>
  ['', 'e', 'ion', 'ate', 'ation', 'ent', 'ic', 'ure', 'y'].some((ending) => EVERYDAY.has(term + ending)) ||
  EVERYDAY.has(term.replace(/i$/, 'y'))

/** The name of a slash command, a link, and the upper folders of a path would match whatever the subject. */
const withoutMachinery = (prompt: string) =>
  prompt.replace(/^\s*\/[\w:-]+(?=\s|$)|\bhttps?:\/\/\S+|(?<![\w.@/-])\/?(?:[\w.@-]+\/){2,}(?=[\w.-]+\.\w)/g, ' ')

export function questionOf(prompt: string): Question {
  const byTerm = new Map<string, Sought>()
  const words: string[] = []
  function seek(term: string, typed: string, emphasis: number, isName: boolean): void {
    if (emphasis > (byTerm.get(term)?.emphasis ?? 0)) byTerm.set(term, { term, typed, emphasis, isName })
  }
  for (const token of tokensOf(withoutMachinery(prompt.slice(0, MAX_READ_CHARACTERS)))) {
    const topic = topicOf(token)
    const isCode = isIdentifier(token)
    if (topic.whole)
      seek(topic.whole, token, isCode ? EMPHASIS.identifier : EMPHASIS.name, isCode || token.includes('.'))
    const ofWord = topic.whole || topic.isUnspaced ? EMPHASIS.piece : EMPHASIS.word
    for (const word of topic.words)
      seek(word, token, isEveryday(word) ? EMPHASIS.everyday : ofWord, /^[A-Z]{3,5}$/.test(token) && !isEveryday(word))
    words.push(...topic.words)
  }
  const sought = [...byTerm.values()].sort((a, b) => b.emphasis - a.emphasis).slice(0, MAX_SOUGHT)
  const pairs = new Map(
    words.slice(1).map((word, at) => [`${words[at]} ${word}`, [words[at] ?? '', word] as [string, string]]),
  )
  return { sought, phrases: [...pairs.values()] }
}

/** An acknowledgement or an errand, such as "commit this", is not worth a look-up. */
export const hasSubject = ({ sought }: Question): boolean => sought.some(({ emphasis }) => emphasis > EMPHASIS.everyday)
