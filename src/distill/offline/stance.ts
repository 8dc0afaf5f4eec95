import type { Statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'

/** What a statement takes up and what it turns down, as terms. */
export interface Stance {
  said: Statement
  rejects: string[][]
  adopts: string[]
  /** Its terms before any reason, less those that it turns down. */
  claims: string[]
  /** What the choice is for, as in "use X for caching". */
  purpose: string
}

const OBJECT =
  '((?:(?! (?:because|since|for|as|so|and|but|to|with|in|on|when|if|it|is|was|which|after|anymore|[-–—]) |\\. )[^,;:(]){1,50})'
const REJECTING = [
  'instead of|rather than|in place of|decided against|ruled out|rejected|tried',
  '(?:an)?statt|anstelle von|en (?:lugar|vez) de|em vez d[eoa]|au lieu d[eu]|plutôt que|invece di',
  '(?:switch|mov|migrat)\\w* (?:away )?from',
  "(?:don['’]?t|never|not|no longer|stop|won['’]t|can['’]?t|cannot) (?:use|using|want|need|add|go with)",
  '(?:drop|ditch|scrap|forget|abandon|revert|undo|replac)\\w*(?: about)?',
  'over(?<=(?:chose|picked|prefer|with) \\S{1,30} over)|not(?<=, not)',
  "it(?:['’]s not| (?:is|was)(?: not|n['’]t))",
]
const REJECTS = new RegExp(`\\b(?:${REJECTING.join('|')}) ${OBJECT}`, 'gi')
/** In other scripts, only a name in Latin letters is sure to be the object. */
const REJECTS_NAME =
  /(?<=вместо |不要?再?使?用 ?|而不是 ?|放弃 ?)[a-z][\w.-]{1,40}|\b[a-z][\w.-]{1,40}(?= ?(?:ではなく|の代わり|[はを]やめ|대신|말고))/gi
const ADOPTS = new RegExp(
  `\\b(?:us(?:e|ing|ed)|(?:go|going|went|stick) with|(?:switch\\w*|back) to|let['’]?s do|chose:?|picked|decided on|decision:(?! use)|keep|restore) ${OBJECT}`,
  'i',
)
const ADOPTS_SUBJECT =
  /(?:^| )(\S{2,40}) (?:is|looks|seems) [^,.]{3,30}, (?:so |let['’]?s )*(?:use|go with) (?:that|it)\b/i
const BLAMES_SUBJECT =
  /(?:^|: )([^:]{3,60}?) (?:did|does|wo|is|was|are|were|will|would|made|had|failed|turned)(?:n['’]?t| not| no| a red| out| because)\b/i
const PURPOSE = /\b(?:for|as) ([^,;.]{3,40}?)(?= because| since| instead|[,;.]|$)/i

export const adoptedIn = (text: string): string[] =>
  termsOf((ADOPTS_SUBJECT.exec(text) ?? ADOPTS.exec(text))?.[1] ?? '')

/** The things that it turns down, in its own words. */
export function rejectedIn({ text, section }: Pick<Statement, 'text' | 'section'>): string[] {
  const objects = [...text.matchAll(REJECTS)].map((match) => match[1] ?? '')
  if (/[\u0400-\u04ff\u3040-\ud7af]/.test(text)) objects.push(...(text.match(REJECTS_NAME) ?? []))
  if (section === 'Dead ends' && objects.length === 0) objects.push(BLAMES_SUBJECT.exec(text)?.[1] ?? '')
  return objects
}

export function stanceOf(said: Statement): Stance {
  const head = said.text.split(/\b(?:because|since)\b|\. /)[0] ?? ''
  const rejects = rejectedIn(said)
    .map(termsOf)
    .filter((terms) => terms.length > 0)
  const kept = (term: string) => !rejects.some((terms) => terms.includes(term))
  return {
    said,
    rejects,
    adopts: adoptedIn(head).filter(kept),
    claims: termsOf(head).filter(kept),
    purpose: termsOf(PURPOSE.exec(head)?.[1] ?? '').join(),
  }
}

/** Whether most of the terms are among the others. */
export const within = (terms: readonly string[], others: readonly string[]): boolean => shareIn(terms, others) > 0.6
