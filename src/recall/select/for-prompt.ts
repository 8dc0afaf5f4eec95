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

const RANKING = {
  entriesRead: 7,
  /** What one item must share with the prompt for anything to be said unasked. */
  evidence: 1.25,
  /** And this much more for each unit of the prompt, up to a limit, since a long one shares more by chance. */
  byChance: 0.06,
  maxByChance: 0.35,
  /** A short prompt cannot share that much. This is enough where one entry is about so large a part of it. */
  ofShortPrompt: 0.85,
  coverage: 0.4,
  /** The part of the best entry's evidence that another entry needs. */
  runnerUp: 0.6,
  /** The part of the largest overlap that another entry needs, with its closeness counted in. */
  secondSource: 0.8,
  /** Where no entry is about this part of the prompt, or of its first units, the match may be chance. Then only a few items are told, which have a tie besides. */
  sureCoverage: 0.27,
  unitsCovered: 14,
  /** The part of the best item's score that another item needs. */
  tail: 0.25,
  /** The part of its entry's best match that an item needs. */
  onSubject: 0.5,

  /** What an item gets of the best match in its turn. An answer seldom repeats the question. */
  sameTurn: 0.4,
  /** What it gets of its whole entry's match. */
  sameEntry: 0.5,

  /** These are added to a factor of one. */
  onBranch: 1,
  onFiles: 0.5,
  recent: 0.4,
  halfLifeDays: 5,
  /** Each further item of one entry keeps this much, so that a second source is heard. */
  repeat: 0.97,
}

/**
 * What a finding needs: a part of the best match of all in its own words, and a shared word of this weight. An agent
 * knows nothing at its first prompt. Later it has context of its own, and a prompt's common words mostly refer to that.
 */
const NEEDED = { atFirst: { ownWords: 0.35, rarestWord: 0 }, underWay: { ownWords: 0.5, rarestWord: 0.5 } }

/**
 * A finding that shares no name, and less than `mostOfPrompt`, needs `match` in its own words and an entry that is about
 * the prompt. `likeness` is the entry's overlap over the root of the prompt's weight, which favours no length of prompt.
 */
const FINDING = { mostOfPrompt: 0.7, match: 0.8, likeness: 0.78 }

/** Ignoring a dead end or a recorded decision costs most, so one rare word is enough if it is much of the prompt. */
const WARNING = { factor: 1.7, minShare: 0.35 }
const MAX_CANDIDATES = { sure: 24, inDoubt: 4 }

const ON_BRANCH = 'on this branch'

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

const isWarning = ({ section }: Item, entry: Entry): boolean => section === 'Dead ends' || 'record' in entry

function evidenceOf(entry: Entry, matches: readonly number[], weighed: Weighed): Pick<Source, 'evidence' | 'urgency'> {
  let [evidence, urgency] = [0, 0]
  for (const [at, item] of entry.items.entries()) {
    if (!matches[at] || item.section === 'Instructions') continue
    const shared = weighed.evidenceIn(entry.terms[at] ?? '')
    const warns = isWarning(item, entry) && shared >= WARNING.minShare * weighed.total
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
      onBranch.has(number) && ON_BRANCH,
      onFiles.has(number) && 'edited files that this session has touched',
      days < RANKING.halfLifeDays && 'recent',
    ]
    const matches = entry.terms.map(weighed.matchIn)
    return {
      entry,
      overlap,
      matches,
      ...evidenceOf(entry, matches, weighed),
      closeness: placeFactor(number) + RANKING.recent * 0.5 ** (days / RANKING.halfLifeDays),
      reasons: reasons.filter((reason) => reason !== false),
    }
  })
}

/** `leastMatch` is what an item must share in its own words. A lesson is worth hearing on less. */
function candidatesOf({ entry, overlap, matches, closeness, reasons }: Source, leastMatch: number): Candidate[] {
  const ofTurn = new Map<number, number>()
  for (const [at, { turn }] of entry.items.entries())
    ofTurn.set(turn, Math.max(ofTurn.get(turn) ?? 0, matches[at] ?? 0))
  const best = Math.max(...matches)
  const scored = entry.items.flatMap((item, at) => {
    const match = (matches[at] ?? 0) + RANKING.sameTurn * (ofTurn.get(item.turn) ?? 0)
    // A session wanders, so an item that hardly matches is about something else.
    if (!isTellable(item, entry) || match < RANKING.onSubject * best) return []
    if (!isLesson(item) && (matches[at] ?? 0) < leastMatch) return []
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
  const covered = Math.max(0, ...sources.map(({ overlap }) => overlap))
  const isCovered = covered >= RANKING.coverage * weighed.total
  const least = isCovered ? Math.min(bar, RANKING.ofShortPrompt) : bar
  if (!sources.some(({ urgency }) => urgency > 0 && urgency >= least)) return []

  const { ownWords, rarestWord } = NEEDED[situation.isUnderWay ? 'underWay' : 'atFirst']
  const bestMatch = Math.max(...sources.map(({ matches }) => Math.max(...matches)))
  // A record is one sentence, so it overlaps less than a session does.
  const isClose = ({ entry, overlap, closeness }: Source) =>
    'record' in entry || overlap * closeness >= RANKING.secondSource * covered
  const ranked = sources
    .filter((source) => source.urgency >= RANKING.runnerUp * strongest && (isAsked || isClose(source)))
    .flatMap((source) => candidatesOf(source, ownWords * bestMatch))
    .sort(bestFirst)
  const isSure = isAsked || covered >= RANKING.sureCoverage * Math.min(RANKING.unitsCovered, weighed.total)
  const termsOf = ({ entry, item }: Candidate) => entry.terms[entry.items.indexOf(item)] ?? ''
  const isTied = (candidate: Candidate) =>
    isWarning(candidate.item, candidate.entry) ||
    candidate.reasons.includes(ON_BRANCH) ||
    weighed.hasName(termsOf(candidate))
  const isTelling = (candidate: Candidate) => isTied(candidate) || weighed.rarestIn(termsOf(candidate)) >= rarestWord
  const alike = sources.filter(({ overlap }) => overlap >= FINDING.likeness * Math.sqrt(weighed.total))
  function isOnSubject(candidate: Candidate): boolean {
    const { item, entry } = candidate
    if (isAsked || isLesson(item) || isWarning(item, entry) || weighed.hasName(termsOf(candidate))) return true
    const match = weighed.evidenceIn(termsOf(candidate))
    return (
      match >= FINDING.mostOfPrompt * weighed.total ||
      (match >= FINDING.match && alike.some((source) => source.entry === entry))
    )
  }
  return ranked
    .filter((candidate) => isTelling(candidate) && isOnSubject(candidate))
    .filter((candidate) => candidate.score >= RANKING.tail * (ranked[0]?.score ?? 0) && (isSure || isTied(candidate)))
    .slice(0, MAX_CANDIDATES[isSure ? 'sure' : 'inDoubt'])
    .map((candidate) => {
      const shared = weighed.wordsIn(termsOf(candidate))
      const match = shared.length > 0 ? `shares ${shared.join(', ')}` : 'was said in a turn on this subject'
      return { ...candidate, reasons: [match, ...candidate.reasons] }
    })
}
