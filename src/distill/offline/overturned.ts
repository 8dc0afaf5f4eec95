/** A later choice replaces the one that it overturns. */
import { isQuestion, joined } from './sentences.ts'
import { type Stance, stanceOf, within } from './stance.ts'
import { type Statement, statement } from './statement.ts'
import { isExact, isNumber, shareIn, termsOf } from './terms.ts'

/** How many standing choices a new one is compared with, which keeps the work linear. */
const REACH = 40

const REVERSAL =
  /^(?:actually|wait|no,)|\b(?:scra(?:tch|p) that|on (?:second thoughts?|reflection)|changed? (?:my mind|our minds?|of plans?)|never ?mind|forget (?:that|it|about)|after all|instead(?! of))\b/i

const isChoice = ({ section }: Statement) => section === 'Decisions' || section === 'Instructions'
const rivals = (later: Stance, earlier: Stance) =>
  earlier.said.turn < later.said.turn &&
  later.adopts.length > 0 &&
  earlier.adopts.length > 0 &&
  !within(later.adopts, earlier.adopts)

/** The same thing said again with another number, or nearly word for word. */
function restates(later: Stance, earlier: Stance): boolean {
  if (later.said.turn === earlier.said.turn || shareIn(earlier.claims, later.claims) < 0.5) return false
  if (earlier.said.terms.length > 4 && shareIn(earlier.said.terms, later.said.terms) === 1) return true
  const now = later.claims.filter((term) => !isNumber(term))
  const before = earlier.claims.filter((term) => !isNumber(term))
  const bothCount = later.claims.some(isNumber) && earlier.claims.some(isNumber)
  return before.length > (bothCount ? 0 : 4) && shareIn(before, now) > 0.8 && shareIn(now, before) > 0.5
}

/** People say "mongo" for MongoDB. */
const shortens = ([word = '', ...more]: readonly string[], [name = '']: readonly string[]) =>
  more.length === 0 && word.length > 4 && isExact(name) && /^[a-z]{1,4}$/.test(name.split(word)[1] ?? '')

function overturns(later: Stance, earlier: Stance): boolean {
  if (later.rejects.some((terms) => shortens(terms, earlier.adopts))) return true
  if (later.rejects.some((terms) => within(terms, earlier.claims) || within(earlier.adopts, terms))) return true
  if (later.said.section === 'Dead ends') return false
  const liftsBan = earlier.adopts.length === 0 && earlier.rejects.some((terms) => within(terms, later.adopts))
  if (liftsBan) return later.said.speaker === 'user'
  return (
    (later.purpose !== '' && later.purpose === earlier.purpose && rivals(later, earlier)) || restates(later, earlier)
  )
}

/** "Actually, use Y" names nothing to drop. It means the last choice on the same subject, or the choice just made. */
function reversedBy(later: Stance, standing: readonly Stance[]): Stance | undefined {
  if (later.rejects.length > 0 || !REVERSAL.test(later.said.text)) return undefined
  const others = standing.filter((earlier) => rivals(later, earlier))
  return (
    others.findLast(({ claims }) => shareIn(claims, later.claims) > 0) ??
    others.findLast(({ said, purpose }) => said.turn >= later.said.turn - 2 && !(purpose && later.purpose))
  )
}

const UNDID = /^(?:(?:I|we)(?:'ve| have)? )?(?:removed|dropped|reverted|replaced|switched from|migrated from)\b/i

/** A report of taking something out ends the decision that put it in, but only if it names just that thing. */
function undoes(report: Stance, { said, adopts, claims }: Stance): boolean {
  if (said.section !== 'Decisions' || said.turn === report.said.turn) return false
  if (report.rejects.length > 0) return report.rejects.some((terms) => within(terms, claims) && within(adopts, terms))
  return adopts.length > 1 && shareIn(adopts, report.said.terms) === 1
}

const RETUNED = /^(?:(?:I|we)(?:'ve| have)? )?(?:changed|raised|lowered|increased|reduced|bumped|set) .* to \d/i

/** A report that gives a decision's subject another number. The rest of the decision holds. */
function retunes(report: Statement, { said, claims }: Stance): boolean {
  if (said.section !== 'Decisions' || said.turn === report.turn || !claims.some(isNumber)) return false
  const subject = termsOf(report.text.replace(/^.*?(?:ed|set) /i, '')).filter((term) => !isNumber(term))
  return shareIn(subject, claims) === 1 && shareIn(report.terms.filter(isNumber), claims) < 1
}

/** The user's rules are only the user's to take back, and the opening request stays unless it is itself a choice. */
function mayReplace(later: Statement, earlier: Statement, opening: Statement | undefined): boolean {
  if (earlier.section === 'Decisions') return true
  if (earlier === opening && !/^use\b/i.test(earlier.text)) return false
  return later.speaker === 'user' || (later.section === 'Decisions' && earlier.role !== 'rule')
}

export function withoutOverturned(statements: readonly Statement[]): Statement[] {
  const opening = statements.find(
    ({ section, turn, role }) => section === 'Instructions' && turn === statements[0]?.turn && role !== 'rule',
  )
  const fallen = new Set<Statement>()
  const amendments = new Map<Statement, Statement>()
  let standing: Stance[] = []
  for (const said of statements) {
    if (said.section === 'Progress' && said.speaker === 'agent' && RETUNED.test(said.text)) {
      for (const earlier of standing) if (retunes(said, earlier)) amendments.set(earlier.said, said)
    }
    if (said.section === 'Progress' && said.speaker === 'agent' && UNDID.test(said.text)) {
      for (const earlier of standing) if (undoes(stanceOf(said), earlier)) fallen.add(earlier.said)
    }
    const isRemark = said.speaker === 'user' && !isQuestion(said.text)
    if (!isChoice(said) && said.section !== 'Dead ends' && !(isRemark && REVERSAL.test(said.text))) continue
    const later = stanceOf(said)
    const reversed = reversedBy(later, standing)
    for (const earlier of standing) {
      const falls = earlier === reversed || overturns(later, earlier)
      if (falls && mayReplace(said, earlier.said, opening)) fallen.add(earlier.said)
    }
    standing = standing.filter((earlier) => !fallen.has(earlier.said)).slice(-REACH)
    if (isChoice(said)) standing.push(later)
  }
  return statements.flatMap((said) => {
    if (fallen.has(said)) return []
    const later = amendments.get(said)
    return later ? statement(said.section, joined(said.text, `Later: ${later.text}`), said.weight, said) : said
  })
}
