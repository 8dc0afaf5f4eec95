import { folded, isUnspaced, pairsOf, partsOf, tokensOf } from '../search/terms.ts'
import { stem } from '../util/stem.ts'

/** What a sentence chooses and what it turns down. Pure. */

const REASON = /\b(?:because|since|so that|given that)\b|[.,;]? (?:Reason|Why):|, (?:so|as|which)\b/i
const CLAUSE_END = /[;:()]|[,.](?:\s|$)| [-–—] |\bbut\b/
const TURNING_DOWN =
  /\b(?:instead of|rather than|in place of|not|no|never|without|avoid(?:ed)?|(?:do|does|did|wo|ca|should)n['’]t|stop(?:ped)?|drop(?:ped)?|remov(?:e|ed|ing)|delet(?:e|ed|ing)|disabled?)(?![\w-])/i
const EXCHANGE =
  /\breplac(?:e|ed|ing)\b(.+?)\b(?:with|by)\b|\b(?:switch|mov|migrat|chang|renam)\w*\b.*?\bfrom\b(.+?)\bto\b|\brenam\w+(.+?)\bto\b/i

export interface Sides {
  chosen: string
  rejected: string
}

/** The reason is left out, since two people may give different ones for the same choice. */
export function sidesOf(text: string): Sides {
  const reasonAt = text.search(REASON)
  let choice = reasonAt > 0 ? text.slice(0, reasonAt) : text
  const rejected: string[] = []
  const old = EXCHANGE.exec(choice)?.slice(1).find(Boolean)
  if (old) {
    rejected.push(old)
    choice = choice.replace(old, ' ')
  }
  const chosen = choice.split(CLAUSE_END).map((clause) => {
    const [kept = '', ...rest] = clause.split(TURNING_DOWN)
    rejected.push(...rest)
    return kept
  })
  return { chosen: chosen.join(', '), rejected: rejected.join(', ') }
}

/** Words that say that there was a choice, or that any sentence has. */
const FILLERS = new Set(
  `a agreed all also an and are as at be been by can choose chose chosen dead decide decided decision did do does end for from go going
  has have i in instead into is it its just keep kept let lets ll now of on or our s should so that the their them then there
  these this to tried us use used uses using ve was we went were will with would you`.split(/\s+/),
)

/** The stems of the words that carry the meaning, in order and once each. A name such as `getUser` stays whole. */
export function termsOf(text: string): string[] {
  const words = tokensOf(text).flatMap((token) => (isUnspaced(token) ? pairsOf(partsOf(token)) : folded(token)))
  return [...new Set(words.filter((word) => !FILLERS.has(word)).map(stem))]
}

/** The terms that pick out one thing: numbers, identifiers, and capitalised words after the first. */
export const nameTermsOf = (text: string): string[] =>
  termsOf([...text.matchAll(/`[^`]+`|(?<!\S)\S*(?:\d|[a-z][A-Z_.][a-zA-Z])\S*|(?<=[\w,] +)[A-Z]\w+/g)].join(' '))
