import { FULL_SUBSTANCE } from '../index/entry.ts'
import { termLine } from '../index/topics.ts'
import type { Found, Match, Source } from './sources.ts'
import { foundIn, type Term, type Weighed, weightOf } from './weigh.ts'

/** What suggests that an item of a session bears on a prompt. `npm run train -- --recall` fits a weight to each sign. */

export interface Occasion {
  weighed: Weighed
  isCommand: boolean
  isUnderWay: boolean
  /** The largest overlap of any source. */
  mostOverlap: number
}

/** The second shared word says more than the tenth. */
const damped = (weight: number) => Math.log(1 + 5 * weight)

/** The part of a `termLine` that the prompt has too. The spaces at its ends count as two terms, so a very short line is never whole. */
const partOf = (line: string, shared: readonly Term[]) => shared.length / line.split(' ').length

function signsOfSource(source: Source, title: string, { weighed, isCommand, isUnderWay, mostOverlap }: Occasion) {
  return {
    always: 1,
    isCommand: Number(isCommand),
    isUnderWay: Number(isUnderWay),
    unheardOf: damped(Math.max(0, weighed.total - weightOf(weighed.terms))),
    // A long prompt shares much with any session.
    mostOverlap: damped(mostOverlap),
    focus: damped(source.focus / Math.sqrt(1 + weighed.total)),
    ofTitle: partOf(title, foundIn(title, source.shared)),
    // A session that changed many files was about many things.
    files: Math.log(1 + source.entry.files.length),
    isInBrief: Number(source.isInBrief),
    // A branch that has had many sessions has had many subjects.
    onBranch: source.ofBranch && 1 / Math.sqrt(source.ofBranch),
    isOnFiles: Number(source.isOnFiles),
    recency: 0.5 ** source.ageInDays,
  }
}

function signsOfItem({ item, line, substance, shared }: Match, bestInTurn: number, among: number) {
  // One name gives several terms, and is still one match.
  const words = new Set(shared.map(({ typed }) => typed)).size
  const second = shared.find(({ typed }) => typed !== shared[0]?.typed)
  return {
    substance: substance / FULL_SUBSTANCE,
    rank: item.rank / among,
    words: Math.log(1 + words),
    isOneWord: Number(!second),
    secondWord: damped(second?.weight ?? 0),
    ofLine: partOf(line, shared),
    // An answer seldom repeats the question.
    bestInTurn: damped(bestInTurn),
  }
}

export type Signs = ReturnType<typeof signsOfSource> & ReturnType<typeof signsOfItem>

/** The items of a session that might be told, each with its signs. */
export function withSigns(source: Source, occasion: Occasion): (Found & { signs: Signs })[] {
  const { entry, matches } = source
  if ('record' in entry) return []
  const ofSource = signsOfSource(source, termLine(entry.title), occasion)
  const ofTurn = new Map<number, number>()
  for (const { item, evidence } of matches) ofTurn.set(item.turn, Math.max(ofTurn.get(item.turn) ?? 0, evidence))
  return matches
    .filter(({ shared, substance }) => shared.length > 0 && substance > 0)
    .map((match) => {
      const ofItem = signsOfItem(match, ofTurn.get(match.item.turn) ?? 0, matches.length)
      return { source, match, signs: Object.assign(ofItem, ofSource) }
    })
}
