/** The words of a text that carry its meaning, in any script. */
import { stem } from '../../util/stem.ts'
import { memoised } from './memoised.ts'

const wordsIn = (list: string) => new Set(list.split(/\s+/))

const GRAMMAR =
  wordsIn(`a about after again all already also an and any are aren't as at be because been before being both but by
  can can't cannot could did didn't do does doesn't doing don't each either else even every for from had has have haven't having he
  her here here's his how i i'd i'll i'm i've if in instead into is isn't it it's its just let let's may me might more most much must my
  never no nor not now of off on once one only or other our out over own please rather really same shall she should since so some still
  such than that that's the their them then there there's these they they're this those though through to too under until up us very via
  was wasn't we we'd we'll we're we've were what what's when where whether which while who why will with without won't would yes yet you
  you'd you'll you're your`)

/** Each stands for all the words that share its stem. */
const EVERYDAY = new Set(
  `actual add always anything approach back bit better change check clean code complete correct current decide decision
  don ensure everything exist file find fine first fix found get give go goes good got great happen implement include
  issue keep know like look made make maybe mean need new next ok okay pass problem properly put quite ready right run
  said say see seem something step successfully summary sure take thing think try two update use verify want way well
  work`
    .split(/\s+/)
    .map(stem),
)

const WORD =
  /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\u0e00-\u0e7f]+|(?:--?)?[\w\u00c0-\u0dff\u1e00-\u1fff]+(?:['’./-][\w\u00c0-\u0dff]+)*(?:\(\))?/g
const UNSPACED = /^[\u0e00-\u0e7f\u3040-\ud7af]/
const NAME = /[a-z][A-Z]|[_./(]|^--|\d|^[A-Z]{3,}$/

/** Marks a term as an identifier, a path, a flag or a number. */
const EXACT = '`'
export const isExact = (term: string): boolean => term.startsWith(EXACT)

/** It spells Japanese's particles and endings. */
const HIRAGANA = /[\u3040-\u309f]+/
const pairsIn = (run: string) => Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2))

function termsOfWord(word: string): string[] {
  // Scripts written without spaces are compared by pairs of characters.
  if (UNSPACED.test(word)) return word.split(HIRAGANA).flatMap(pairsIn)
  const lower = word.toLowerCase().replace('’', "'").replace('()', '')
  if (GRAMMAR.has(lower) || (word.length < 2 && !/\d/.test(word))) return []
  if (NAME.test(word)) return [EXACT + (/\.\w+$/.test(lower) ? lower.slice(lower.lastIndexOf('/') + 1) : lower)]
  return lower.split('-').flatMap((part) => {
    const term = stem(part)
    return part.length < 2 || GRAMMAR.has(part) || EVERYDAY.has(term) ? [] : term
  })
}

const knownTerms = memoised(termsOfWord)

/** Each once, in the order of the text. */
export function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const word of text.match(WORD) ?? []) {
    for (const term of knownTerms(word)) if (!terms.includes(term)) terms.push(term)
  }
  return terms
}

/** The share of the terms that the others hold. */
export function shareIn(terms: readonly string[], others: readonly string[]): number {
  let held = 0
  for (const term of terms) if (others.includes(term)) held++
  return held / Math.max(terms.length, 1)
}

const FOREIGN_GRAMMAR =
  wordsIn(`el la los las del que por para con una un y es en de se lo al le les des du et est une pour
  avec pas ne dans der die das und ist nicht mit ein eine einen zu bitte wir ich den dem für il di che non per della um uma
  com não os da na het een van niet och att inte nie się ve bir için yang dan untuk
  nein doch statt lieber auf auch noch kein keine je nous vous au sur mais pero sin invece`)

/** Whether the text is in a language that the English cue phrases cannot read. */
export function isForeign(text: string): boolean {
  const words =
    text
      .slice(0, 600)
      .replace(/`[^`]*`/g, '')
      .toLowerCase()
      .match(WORD) ?? []
  const foreign = words.filter((word) => FOREIGN_GRAMMAR.has(word) || /[^ -~’]/.test(word)).length
  return foreign > words.filter((word) => word.length > 2 && GRAMMAR.has(word)).length && foreign >= words.length * 0.1
}

export const isNumber = (term: string): boolean => /^`\d/.test(term)
