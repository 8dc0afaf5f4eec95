import type { Item } from '../../conversation/summary.ts'
import { DAY_MS } from '../../util/time.ts'
import { type Candidate, type Entry, isLesson, KEY, type RecallIndex } from '../index/entry.ts'
import { FULL_WEIGHT } from '../index/postings.ts'
import type { Question } from './question.ts'
import { isLeftOut, type Situation } from './situation.ts'
import { type Weighed, weigh } from './weigh.ts'
import { worthOf } from './worth.ts'

/**
 * The postings choose a few entries, and only their items are scored. An entry counts if one of its items shares
 * enough with the prompt. The unit is one word that no other entry has.
 */

export const RANKING = {
  entriesRead: 10,
  /** What one item must share with the prompt for anything to be said unasked. */
  evidence: 1.3,
  /** And this much more for each unit of the prompt, up to a limit, since a long one shares more by chance. */
  byChance: 0.05,
  maxByChance: 0.7,
  /** The part of the best entry's evidence that another entry needs. */
  runnerUp: 0.6,
  /** The part of the best item's score that another item needs. */
  tail: 0.25,
  /** The part of its entry's best match that an item needs. */
  onSubject: 0.35,

  /** What an item gets of the match of the prompt that it answered. An answer seldom repeats the question. */
  answers: 0.5,
  /** What it gets of its whole entry's match. */
  sameEntry: 0.2,

  /** These are added to a factor of one. */
  onBranch: 0.7,
  onFiles: 0.5,
  recent: 0.7,
  halfLifeDays: 5,
  /** Each further item of one entry keeps this much, so that a second source is heard. */
  repeat: 0.93,
}

/** Ignoring a dead end or a recorded decision costs most, so one rare word is enough if it is much of the prompt. */
const WARNING = { factor: 1.7, minShare: 0.35 }
const MAX_CANDIDATES = 24

interface Source {
  entry: Entry
  /** How much the whole entry shares with the prompt, and each item. */
  overlap: number
  matches: number[]
  /** The most that one item shares, and the same with a warning counting for more. */
  evidence: number
  urgency: number
  /** The factor for its branch, its files and its age, with the reasons for it. */
  closeness: number
  reasons: string[]
}

/** What a user asked of their own agent is no finding, and a next step is the brief's to give. */
const isTellable = (item: Item, entry: Entry): boolean =>
  'record' in entry || isLesson(item) || (item.speaker === 'agent' && ['Progress', 'Decisions'].includes(item.section))

function evidenceOf(entry: Entry, weighed: Weighed): Pick<Source, 'evidence' | 'urgency'> {
  let [evidence, urgency] = [0, 0]
  for (const [at, { section }] of entry.items.entries()) {
    const shared = section === 'Instructions' ? 0 : weighed.evidenceIn(entry.terms[at] ?? '')
    const warns = (section === 'Dead ends' || 'record' in entry) && shared >= WARNING.minShare * weighed.total
    evidence = Math.max(evidence, shared)
    urgency = Math.max(urgency, warns ? shared * WARNING.factor : shared)
  }
  return { evidence, urgency }
}

function sourcesOf(index: RecallIndex, weighed: Weighed, situation: Situation): Source[] {
  const overlaps = new Map<number, number>()
  for (const { postings, weight } of weighed.terms) {
    for (const [number, held] of postings.listed)
      overlaps.set(number, (overlaps.get(number) ?? 0) + (weight * held) / FULL_WEIGHT)
  }
  if (overlaps.size === 0) return []
  const entriesWith = (keys: readonly string[]) =>
    new Set(keys.flatMap((key) => index.postings(key).listed.map(([number]) => number)))
  const { branch, files } = situation
  const onBranch = entriesWith(branch ? [KEY.branch(branch)] : [])
  const onFiles = entriesWith(files.map(KEY.edited))
  const placeFactor = (number: number) =>
    1 + (onBranch.has(number) ? RANKING.onBranch : 0) + (onFiles.has(number) ? RANKING.onFiles : 0)

  const likeliest = [...overlaps]
    .map(([number, overlap]) => ({ number, overlap, promise: overlap * placeFactor(number) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, RANKING.entriesRead)
  return likeliest.flatMap(({ number, overlap }) => {
    const entry = index.entry(number)
    if (isLeftOut(entry, situation)) return []
    const days = Math.max(0, index.newest - Date.parse(entry.endedAt)) / DAY_MS
    const reasons = [
      onBranch.has(number) && 'on this branch',
      onFiles.has(number) && 'edited files that this session has touched',
      days < RANKING.halfLifeDays && 'recent',
    ]
    return {
      entry,
      overlap,
      matches: entry.terms.map(weighed.matchIn),
      ...evidenceOf(entry, weighed),
      closeness: placeFactor(number) + RANKING.recent * 0.5 ** (days / RANKING.halfLifeDays),
      reasons: reasons.filter((reason) => reason !== false),
    }
  })
}

function candidatesOf({ entry, overlap, matches, closeness, reasons }: Source): Candidate[] {
  const asked = new Map<number, number>()
  for (const [at, { turn, speaker }] of entry.items.entries()) {
    if (speaker === 'user') asked.set(turn, Math.max(asked.get(turn) ?? 0, matches[at] ?? 0))
  }
  const best = Math.max(...matches)
  const scored = entry.items.flatMap((item, at) => {
    const match = Math.max(matches[at] ?? 0, RANKING.answers * (asked.get(item.turn) ?? 0))
    // A session wanders, so an item that hardly matches is about something else.
    if (!isTellable(item, entry) || match < RANKING.onSubject * best) return []
    const score = (match + RANKING.sameEntry * overlap) * closeness * worthOf(item, entry.items.length)
    return { entry, item, score, reasons }
  })
  return scored.sort(bestFirst).map((each, nth) => ({ ...each, score: each.score * RANKING.repeat ** nth }))
}

const bestFirst = (a: Candidate, b: Candidate) => b.score - a.score

/** The items that are likely to help with a prompt, the best first. Someone who asks outright gets weaker ones too. */
export function forPrompt(index: RecallIndex, question: Question, situation: Situation, isAsked = false): Candidate[] {
  const weighed = weigh(index, question)
  const sources = sourcesOf(index, weighed, situation)
  const strongest = Math.max(0, ...sources.map(({ evidence }) => evidence))
  const needed = RANKING.evidence + Math.min(RANKING.maxByChance, RANKING.byChance * weighed.total)
  const bar = isAsked ? Math.min(needed, weighed.total / 3) : needed
  if (!sources.some(({ urgency }) => urgency > 0 && urgency >= bar)) return []

  const ranked = sources
    .filter(({ urgency }) => urgency >= RANKING.runnerUp * strongest)
    .flatMap(candidatesOf)
    .sort(bestFirst)
  return ranked
    .filter(({ score }) => score >= RANKING.tail * (ranked[0]?.score ?? 0))
    .slice(0, MAX_CANDIDATES)
    .map((candidate) => {
      const { entry, item, reasons } = candidate
      const shared = weighed.wordsIn(entry.terms[entry.items.indexOf(item)] ?? '')
      const match = shared.length > 0 ? `shares ${shared.join(', ')}` : 'answered a like prompt'
      return { ...candidate, reasons: [match, ...reasons] }
    })
}
