/** What a clause is about, as pairs of words that stand near each other. Two clauses that share a pair may ask the same. */

import { stem } from '../util/stem.ts'
import { memoised } from './offline/memoised.ts'
import { isExact, isNumber, termsOf } from './offline/terms.ts'

const stemsOf = (words: string) => new Set(words.split(/\s+/).map(stem))

/** These say little of a subject, but much of how a thing is to be done. */
const MANNER = stemsOf('add always after before every each first keep only use update')

/** The chores of any session. Asking for one again and again makes it no rule, and an agent must not do it unasked. */
const CHORES = stemsOf(
  `commit push pull pr merge rebase branch main master create open close review write read start continue resume proceed
  switch remove delete move apply address handle execute plan task todo step phase option build deploy repo git github
  latest last recent remaining rest comment item list show look please pls debug investigate error force amend reset revert stash done down ahead 確認 修正 対応 実行`,
)

const NEAR = 3

export interface Wording {
  /** The words that carry its meaning. */
  terms: string[]
  /** Each is one term, or two in alphabetical order with a space between. */
  topics: string[]
  /** How many of its terms are numbers, addresses, paths or names from the code. */
  particulars: number
}

const UNSPACED = /[\u0e00-\u0e7f\u3040-\u9fff]/
/** Japanese spells its particles and endings in hiragana. */
const HIRAGANA = /[\u3040-\u309f]/g
let segmenter: Intl.Segmenter | undefined

function termsOfWord(word: string): string[] {
  if (UNSPACED.test(word)) {
    segmenter ??= new Intl.Segmenter('und', { granularity: 'word' })
    const words = [...segmenter.segment(word)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []))
    return words.map((each) => each.toLowerCase().replace(HIRAGANA, '')).filter(({ length }) => length > 1)
  }
  const singular = word.replace(/^([A-Z]{2,})s\b/, '$1')
  // A word in capitals is more often shouted than a name.
  const plain = /^\W*[A-Z]+\W*$/.test(singular) ? singular.toLowerCase() : singular
  const manner = stem(
    plain
      .toLowerCase()
      .replace(/\W/g, '')
      .replace(/^added$|^adding$/, 'add'),
  )
  return MANNER.has(manner) ? [manner] : termsOf(plain)
}

const knownTerms = memoised(termsOfWord)

/** A chore is no topic when it is asked for, but it is one when it is forbidden. */
export function wordingOf(clause: string, forbids = false): Wording {
  const words = clause
    .replace(/https?:\S+/g, '0')
    .replace(/\b(?:any ?more|no longer|from now on|going forward)\b|^stop(?= \w+ing\b)/gi, '')
    .split(/\s+/)
  const terms = [...new Set(words.flatMap(knownTerms))]
  const isChore = (term: string) => !forbids && CHORES.has(term)
  const named = terms.filter((term) => !isNumber(term))
  const pairs = named.flatMap((term, at) =>
    named
      .slice(at + 1, at + 1 + NEAR)
      .filter((other) => ![term, other].every(isChore) && ![term, other].every((each) => MANNER.has(each)))
      .map((other) => [term, other].sort().join(' ')),
  )
  const singles = forbids && terms.length === 1 ? named : []
  return { terms, topics: [...pairs, ...singles], particulars: terms.filter(isExact).length }
}
