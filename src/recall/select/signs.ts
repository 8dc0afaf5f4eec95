import { USUAL_ITEMS } from '../index/postings.ts'
import { termLine } from '../index/topics.ts'
import { type Found, isTellable, type Match, type Source } from './sources.ts'
import { foundIn, type Weighed, weightOf } from './weigh.ts'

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

/** A line is cut to this length when it is told. */
const MAX_LENGTH = 300

function signsOfSource(source: Source, title: string, { weighed, isUnderWay, mostOverlap }: Occasion) {
  return {
    always: 1,
    isUnderWay: Number(isUnderWay),
    unheardOf: damped(Math.max(0, weighed.total - weightOf(weighed.terms))),
    focus: damped(source.focus / Math.sqrt(1 + weighed.total)),
    ofBestSource: source.overlap / mostOverlap,
    inTitle: damped(weightOf(foundIn(termLine(title), source.shared))),
    // A long session wanders.
    items: Math.log(1 + source.matches.length / USUAL_ITEMS),
    // A branch that has had many sessions has had many subjects.
    onBranch: source.ofBranch && 1 / Math.sqrt(source.ofBranch),
    isOnFiles: Number(source.isOnFiles),
    recency: 0.5 ** source.ageInDays,
  }
}

function signsOfItem({ item, shared }: Match, bestInTurn: number, { weighed, isCommand }: Occasion) {
  const ofOpening = weightOf(shared.filter(({ opens }) => opens))
  return {
    // An answer seldom repeats the question.
    bestInTurn: damped(bestInTurn),
    termsShared: Math.log(1 + shared.length),
    inArgument: isCommand ? Math.log(shared.length) : 0,
    openingCovered: ofOpening / (0.5 + weighed.opening),
    ofClosing: damped(weightOf(shared.filter(({ closes }) => closes))),
    isDecision: Number(item.section === 'Decisions'),
    length: Math.min(1, item.text.length / MAX_LENGTH),
  }
}

export type Signs = ReturnType<typeof signsOfSource> & ReturnType<typeof signsOfItem>

/** The items of a session that might be told, each with its signs. */
export function withSigns(source: Source, occasion: Occasion): (Found & { signs: Signs })[] {
  if ('record' in source.entry) return []
  const ofSource = signsOfSource(source, source.entry.title, occasion)
  const ofTurn = new Map<number, number>()
  for (const { item, evidence } of source.matches) ofTurn.set(item.turn, Math.max(ofTurn.get(item.turn) ?? 0, evidence))
  return source.matches
    .filter((match) => match.shared.length > 0 && isTellable(match.item))
    .map((match) => {
      const ofItem = signsOfItem(match, ofTurn.get(match.item.turn) ?? 0, occasion)
      return { source, match, signs: Object.assign(ofItem, ofSource) }
    })
}
