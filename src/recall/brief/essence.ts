import type { Item, Section } from '../../conversation/summary.ts'
import type { Session } from '../../memory/session-file.ts'
import { isCommonWord } from '../index/common-words.ts'
import { isLesson } from '../index/entry.ts'
import { isIdentifier } from '../index/topics.ts'
import { isPassing, worthOf } from '../worth.ts'

/** What a later session needs of an earlier one. */

export interface Essence extends Session {
  /** How many items were left out as not worth the room. */
  omitted?: number
}

const MIN_SUBSTANCE = 600

/** A quick question or an errand that was dealt with. One that was cut off before any answer is not trivial. */
export function isTrivial({ items, files }: Session): boolean {
  const wasAnswered = items.some(({ speaker }) => speaker === 'agent')
  const leavesSomething = items.some((item) => ['Decisions', 'Dead ends', 'Instructions'].includes(item.section))
  const length = items.reduce((sum, { text }) => sum + text.length, 0)
  return wasAnswered && !leavesSomething && files.length === 0 && length < MIN_SUBSTANCE
}

/** So many of each come before any finding. */
const LEADING: Partial<Record<Section, number>> = { Goal: 1, 'Next steps': 3, Instructions: 2 }
const LEADING_LESSONS = 6

const FEW_ITEMS = 8
const MAX_FINDINGS = 24
/** Work that is only recent is told in outline, since the next task may well be another. More of a short session would be repeats. */
const OUTLINE = { share: 0.2, least: 3, most: 12 }
/** A shorter finding is a heading or a member of a list. It is kept only if it names something in the code. */
const MIN_FINDING_LENGTH = 60
const NAME_WEIGHT = 2
const USUAL_WORDS = 12
const MAX_SHARED = 0.75

/** Narration, or a sentence that leans on the one before it. */
const DEPENDENT =
  /^(I (can )?see|Looking (at|back)|(No|Yes)(?=[,.]| [-—])|So|And|But|This (is|was|follows|means)|These|That|It)\b/

const isSlight = (item: Item): boolean =>
  item.section === 'Instructions' ||
  (item.section === 'Progress' &&
    (isPassing(item) ||
      DEPENDENT.test(item.text) ||
      (item.text.length < MIN_FINDING_LENGTH && !isIdentifier(item.text))))

/** What the user said in passing, or chose to have done next, was dealt with then. */
const isEcho = ({ section, speaker, text }: Item): boolean =>
  (section === 'Progress' && speaker === 'user') || (section === 'Instructions' && text.startsWith('Work on: '))

/**
 * The findings that between them say most of what the session kept returning to, the best first. Each choice makes its
 * words count for less, so that one point is not made twice.
 */
function bestFindings(session: Session, findings: readonly Item[], said: readonly Item[], limit: number): Item[] {
  const wordsOf = new Map(session.items.map((item) => [item, new Set(item.text.match(/[A-Za-z]\w{3,}/g))]))
  const counts = new Map<string, number>()
  for (const words of wordsOf.values()) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  const weights = new Map<string, number>()
  for (const [word, count] of counts) {
    if (count > 1 && !isCommonWord(word)) weights.set(word, Math.log(count) * (isIdentifier(word) ? NAME_WEIGHT : 1))
  }
  function tell(item: Item): void {
    for (const word of wordsOf.get(item) ?? []) weights.set(word, (weights.get(word) ?? 0) / 2)
  }
  function repeats(item: Item, other: Item): boolean {
    const words = [...(wordsOf.get(item) ?? [])]
    return words.filter((word) => wordsOf.get(other)?.has(word)).length > MAX_SHARED * words.length
  }
  said.forEach(tell)
  const left = new Set(
    findings.map((item) => {
      const words = [...(wordsOf.get(item) ?? [])]
      const factor =
        worthOf(item, session.items.length) / (item.section === 'Context' ? 2 : 1) / (words.length + USUAL_WORDS)
      return { item, factor, words: words.filter((word) => weights.has(word)) }
    }),
  )
  const chosen: Item[] = []
  while (chosen.length < limit && left.size > 0) {
    const scored = [...left].map((each) => {
      const weight = each.words.reduce((sum, word) => sum + (weights.get(word) ?? 0), 1)
      return { each, score: each.factor * weight }
    })
    const { each } = scored.reduce((best, next) => (next.score > best.score ? next : best))
    left.delete(each)
    if (chosen.some((other) => repeats(each.item, other))) continue
    tell(each.item)
    chosen.push(each.item)
  }
  return chosen
}

/**
 * The items for a reader with little room: what the session set out to do, what is left and what it decided, and then
 * the findings that say most. A user's instructions were meant only for their own agent.
 */
export function essenceOf(session: Session, isOwn: boolean, isRelated: boolean): Essence {
  const items = session.items.filter((item) => !isEcho(item) && (isOwn || item.section !== 'Instructions'))
  const byRank = items.toSorted((a, b) => a.rank - b.rank)
  const firstOf = (section: Section) => byRank.filter((item) => item.section === section).slice(0, LEADING[section])
  const leading = [
    ...firstOf('Goal'),
    ...firstOf('Next steps'),
    ...byRank.filter(isLesson).slice(0, LEADING_LESSONS),
    ...firstOf('Instructions'),
  ]
  const rest = byRank.filter((item) => !leading.includes(item))
  // A short session has room for all that it said.
  const telling = rest.length > FEW_ITEMS ? rest.filter((item) => !isSlight(item)) : rest
  const outline = Math.min(OUTLINE.most, Math.max(OUTLINE.least, Math.ceil(OUTLINE.share * rest.length)))
  const limit = isRelated || rest.length <= FEW_ITEMS ? MAX_FINDINGS : outline
  const ranks = new Map(
    [...leading, ...bestFindings(session, telling, leading, limit)].map((item, at) => [item, at + 1]),
  )
  const ranked = items.flatMap((item) => {
    const rank = ranks.get(item)
    return rank ? { ...item, rank } : []
  })
  return { ...session, items: ranked, omitted: items.length - ranked.length }
}
