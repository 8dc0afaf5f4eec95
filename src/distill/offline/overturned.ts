/** A later statement replaces the one that it overturns. */
import * as cue from './cues.ts'
import type { Statement } from './statement.ts'
import { shareIn, termsOf } from './terms.ts'

/** How many earlier statements of a kind one statement is compared with, which keeps the work linear. */
const REACH = 60

const OBJECT = '((?:(?! (?:because|since|for|as|so|and|but|to|with|in|on|when|if|it|is|was|which)\\b)[^,;:(]){1,50})'
const REJECTS = new RegExp(
  `\\b(?:instead of|rather than|in place of|(?:switch|mov|migrat)\\w* (?:away )?from|(?:do not|don['’]?t|never|not|no longer|stop|won['’]t) (?:use|using|want|need|add|go with)|(?:drop|ditch|scrap|forget|abandon|revert|undo|replac)\\w*(?: about)?|decided against|(?<=(?:chose|picked|prefer|with) \\S{1,30} )over|(?<=, )not|tried|ruled out|(?:it['’]s|it is|it was) not|it (?:is|was)n['’]t) ${OBJECT}`,
  'gi',
)
const ADOPTS = new RegExp(
  `\\b(?:us(?:e|ing|ed)|(?:go|going|went|stick) with|(?:switch\\w*|back) to|chose:?|picked|decided on|keep|restore) ${OBJECT}`,
  'i',
)
const BLAMES_SUBJECT =
  /^(.{3,60}?) (?:did|does|wo|is|was|are|were|will|would|made|had|failed|turned)(?:n['’]?t| not| no| a red| out| because)\b/i
const PURPOSE = /\b(?:for|as) ([^,;.]{3,40}?)(?= because| since| instead|[,;.]|$)/i

interface Stance {
  said: Statement
  /** The terms of what it turns down, and of what it takes up. */
  rejects: string[][]
  adopts: string[]
  /** Its terms before any reason, less those that it turns down. */
  claims: string[]
  purpose: string
}

function stanceOf(said: Statement): Stance {
  const head = said.text.split(/\b(?:because|since)\b|\. /)[0] ?? ''
  const objects = [...said.text.matchAll(REJECTS)].map((match) => match[1] ?? '')
  if (said.section === 'Dead ends' && objects.length === 0) objects.push(BLAMES_SUBJECT.exec(said.text)?.[1] ?? '')
  const rejects = objects.map(termsOf).filter((terms) => terms.length > 0)
  const kept = (term: string) => !rejects.some((terms) => terms.includes(term))
  return {
    said,
    rejects,
    adopts: termsOf(ADOPTS.exec(head)?.[1] ?? '').filter(kept),
    claims: termsOf(head).filter(kept),
    purpose: termsOf(PURPOSE.exec(head)?.[1] ?? '').join(),
  }
}

const isNumber = (term: string) => /^`\d/.test(term)
const holds = (terms: readonly string[], within: readonly string[]) => terms.length > 0 && shareIn(terms, within) > 0.6

function overturns(later: Stance, earlier: Stance): boolean {
  if (later.rejects.some((terms) => holds(terms, earlier.claims) || holds(earlier.adopts, terms))) return true
  if (later.said.section === 'Dead ends') return false
  if (
    later.said.speaker === 'user' &&
    earlier.adopts.length === 0 &&
    earlier.rejects.some((terms) => holds(terms, later.adopts))
  )
    return true
  if (later.said.turn === earlier.said.turn) return false
  const bothAdopt = later.adopts.length > 0 && earlier.adopts.length > 0 && !holds(later.adopts, earlier.adopts)
  if (bothAdopt && later.purpose !== '' && later.purpose === earlier.purpose) return true
  // The same thing said again with another number, or nearly word for word.
  const [now, then] = [later, earlier].map(({ claims }) => claims.filter((term) => !isNumber(term)))
  const differ = later.claims.some(isNumber) && earlier.claims.some(isNumber)
  return (
    now !== undefined &&
    then !== undefined &&
    (differ || then.length > 4) &&
    shareIn(then, now) > 0.8 &&
    shareIn(now, then) > 0.5
  )
}

/** "Actually, use Y" names nothing to drop. It means the last choice on the same subject, or the choice just made. */
function reversedBy(later: Stance, standing: readonly Stance[]): Stance | undefined {
  if (later.rejects.length > 0 || !cue.REVERSAL.test(later.said.text)) return undefined
  const rivals = standing.filter(
    ({ said, adopts }) =>
      said.turn < later.said.turn && adopts.length > 0 && later.adopts.length > 0 && !holds(later.adopts, adopts),
  )
  return (
    rivals.findLast(({ claims }) => shareIn(claims, later.claims) > 0) ??
    rivals.findLast(({ said, purpose }) => said.turn >= later.said.turn - 2 && !(purpose && later.purpose))
  )
}

const isChoice = ({ section }: Statement) => section === 'Decisions' || section === 'Instructions'

function replacedChoices(statements: readonly Statement[]): Statement[] {
  const replaced: Statement[] = []
  let standing: Stance[] = []
  for (const said of statements) {
    if (!isChoice(said) && said.section !== 'Dead ends') continue
    const later = stanceOf(said)
    const reversed = reversedBy(later, standing)
    // What the user laid down, only the user takes back, unless it proved impossible.
    const mayReplace = (earlier: Statement) =>
      said.speaker === 'user' ||
      earlier.section === 'Decisions' ||
      (said.section === 'Decisions' && !cue.RULE.test(earlier.text))
    const fallen = standing.filter(
      (earlier) => mayReplace(earlier.said) && (earlier === reversed || overturns(later, earlier)),
    )
    replaced.push(...fallen.map((earlier) => earlier.said))
    standing = [
      ...standing.filter((earlier) => !fallen.includes(earlier)).slice(-REACH),
      ...(isChoice(said) ? [later] : []),
    ]
  }
  return replaced
}

const isFinding = ({ section }: Statement) => section === 'Progress'
const explains = ({ text }: Statement) => cue.DIAGNOSIS.test(text) || cue.GUESS.test(text)

/** Explanations and results that a later statement showed to be wrong. */
function disprovedFindings(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((later, at) => {
    const corrects = cue.CORRECTION.test(later.text)
    const noBetter = cue.NO_BETTER.test(later.text)
    if (!corrects && !noBetter && later.section !== 'Dead ends' && !isChoice(later)) return []
    const { rejects } = stanceOf(later)
    const earlier = statements.slice(Math.max(at - REACH, 0), at)
    const named = (said: Statement) => rejects.some((terms) => holds(terms, said.terms))
    const denied = (said: Statement) =>
      (noBetter && said.turn >= later.turn - 1) ||
      (corrects && said.turn >= later.turn - 3 && shareIn(later.terms, said.terms) < 0.5)
    if (rejects.length === 0 && !corrects && !noBetter) return []
    return earlier.filter((said) => {
      if (said.section === 'Decisions') return noBetter && said.speaker === 'agent' && said.turn === later.turn - 1
      if (said.section === 'Next steps') return named(said) && said.turn < later.turn
      if (!isFinding(said)) return false
      if (named(said))
        return (
          explains(said) ||
          (said.turn < later.turn && rejects.some((terms) => holds(termsOf(ADOPTS.exec(said.text)?.[1] ?? ''), terms)))
        )
      return denied(said) && explains(said)
    })
  })
}

/** Without choices that were replaced, explanations that were disproved, and guesses that the session moved on from. */
export function stillStanding(statements: readonly Statement[]): Statement[] {
  const fallen = new Set([...replacedChoices(statements), ...disprovedFindings(statements)])
  const lastFinding = statements.findLast(
    (said) => said.speaker === 'agent' && said.section !== 'Context' && said.section !== 'Next steps',
  )
  const isOldGuess = (said: Statement) =>
    isFinding(said) &&
    said !== lastFinding &&
    cue.GUESS.test(said.text) &&
    (said.speaker === 'agent' || cue.DIAGNOSIS.test(said.text))
  return statements.filter((said) => !fallen.has(said) && !isOldGuess(said))
}
