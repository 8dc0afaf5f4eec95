/** Finds what people keep asking for. It is pure, so clones with the same sessions agree. */
import { derivedId } from '../../memory/mint.ts'
import { dayOf } from '../../memory/paths.ts'
import { groupBy, uniqueBy } from '../../util/collections.ts'
import { capitalised, compareText } from '../../util/text.ts'
import { type Ask, isAboutTheSame, type Saying } from './asks.ts'
import { likenessAlone } from './likeness.ts'
import { governsChore, isTheme } from './practice.ts'

export interface Suggestion {
  id: string
  text: string
  /** The most telling first. */
  sayings: Saying[]
  /** The clauses of those that it was found in. */
  asks: Ask[]
  score: number
  /** What recurs in it is a way of working, and not merely the same words. */
  isPractice: boolean
}

/** In how many sessions a user brought a topic up, whether or not they asked for anything. */
export type Mentions = (topic: string) => number

const MAX_RECURRING = 50
const MAX_SAID_ONCE = 25
const LEAST_SCORE = { ofTwoSessions: 0.9, ofMore: 0.6 }
/** Two sentences share two words by chance, so a pair of sessions must have more than half of their words in common. */
const LEAST_SHARED = { ofTwoSessions: 0.5, ofMore: 0.34 }
/** Without a word for a way of working, a few requests must be nearly the same, and any number count for less. */
const OF_NO_PRACTICE = { leastShared: 0.7, fewSessions: 4, worth: 0.6 }
/** Nobody types this much twice, so a second copy is the same prompt sent again. */
const RESENT_LENGTH = 80
/** For a sentence that is said once. */
const LEAST_LIKENESS = 0.65

const distinct = (asks: readonly Ask[], keyOf: (saying: Saying) => unknown) =>
  new Set(asks.map(({ saying }) => keyOf(saying))).size
const sessionOf = ({ session }: Saying) => session

/** The asks that share a topic, and either all forbid it or all want it. */
interface Group {
  topic: string
  forbids: boolean
  asks: Ask[]
}

function isPractice({ topic, forbids, asks }: Group): boolean {
  const terms = topic.split(' ')
  const named = asks.filter(({ practices }) => practices.some((term) => terms.includes(term)))
  return forbids || terms.includes('use') || governsChore(terms, forbids) || named.length > 1
}

/** The best first. An ask is worth less for each word that the others lack, since those belong to its own occasion. */
function weighed(group: Group): { ask: Ask; shared: number; worth: number }[] {
  const { asks } = group
  const sessions = distinct(asks, sessionOf)
  const uses = asks.flatMap((ask) => ask.terms.map((term) => ({ term, ask })))
  const common = new Set(
    [...groupBy(uses, ({ term }) => term)]
      .filter(([, users]) => new Set(users.map(({ ask }) => ask.saying.session)).size >= Math.max(2, sessions / 3))
      .map(([term]) => term),
  )
  const usual = sessions > 2 ? LEAST_SHARED.ofMore : LEAST_SHARED.ofTwoSessions
  const leastShared = isPractice(group) || sessions > OF_NO_PRACTICE.fewSessions ? usual : OF_NO_PRACTICE.leastShared
  const worth = isPractice(group) ? 1 : OF_NO_PRACTICE.worth
  return asks
    .flatMap((ask) => {
      const shared = ask.terms.filter((term) => common.has(term)).length / ask.terms.length
      return shared > leastShared ? { ask, shared, worth: worth * ask.weight * shared ** 1.5 } : []
    })
    .sort((a, b) => b.worth - a.worth || compareText(b.ask.saying.time, a.ask.saying.time))
}

/** Zero for a group that is too weak to suggest. */
function scoreOf(group: Group, mentions: Mentions): number {
  const { topic, asks } = group
  const bySession = uniqueBy(weighed(group), ({ ask }) => ask.saying.session)
  const best = uniqueBy(bySession, ({ ask: { saying } }) =>
    saying.text.length > RESENT_LENGTH ? `${dayOf(saying.time)} ${saying.text}` : saying.session,
  )
  if (best.length < 2) return 0
  const worth = best.reduce((sum, { worth }, at) => sum + worth / (1 + at / 2), 0)
  // What comes up on one day or one branch only belongs to that piece of work.
  const kept = best.map(({ ask }) => ask)
  const days = distinct(kept, ({ time }) => dayOf(time))
  const spread = (1 + Math.log2(days) + (distinct(kept, ({ branch }) => branch) > 1 ? 0.5 : 0)) / 2
  // What people also talk about without asking for it is a part of the product, not a way of working.
  const askedShare = Math.min(1, distinct(asks, sessionOf) / Math.max(1, mentions(topic)))
  const score = worth * spread * askedShare
  return score < (best.length > 2 ? LEAST_SCORE.ofMore : LEAST_SCORE.ofTwoSessions) ? 0 : score
}

/** A single exception reverses nothing. It takes words such as "from now on", or two sessions in a row. */
function sinceLastTurnabout(asks: readonly Ask[]): Ask[] {
  const inOrder = asks.toSorted((a, b) => compareText(a.saying.time, b.saying.time) || a.saying.turn - b.saying.turn)
  const last = inOrder.at(-1)
  const run = inOrder.slice(inOrder.findLastIndex(({ forbids }) => forbids !== last?.forbids) + 1)
  if (distinct(run, sessionOf) > 1) return inOrder.filter(({ forbids }) => forbids === last?.forbids)
  const settling = inOrder.findLast(({ isLasting }) => isLasting)
  const at = settling ? inOrder.indexOf(settling) : 0
  return inOrder.filter(({ forbids }, index) => index >= at || forbids === settling?.forbids)
}

function suggestionOf(key: string, asks: Ask[], score: number, isPractice: boolean): Suggestion {
  const [first] = asks
  return {
    id: derivedId('rule', key),
    text: capitalised(
      (first?.isLasting || asks.length === 1
        ? first?.saying.text.replace(/^(?:and|but|also|oh),? /i, '')
        : first?.text) ?? '',
    ),
    sayings: [...new Set(asks.map(({ saying }) => saying))],
    asks,
    score,
    isPractice,
  }
}

const keyOf = ({ topic, forbids }: Group) => `${forbids ? 'not ' : ''}${topic}`

/** Each ask goes to the best group that has it, and the groups that lose one are scored again. */
function recurring(groups: readonly Group[], mentions: Mentions): Suggestion[] {
  const scored = (group: Group) => ({ ...group, score: scoreOf(group, mentions) })
  const queue = groups.map(scored).filter(({ score }) => score > 0)
  const taken = new Set<Ask>()
  const found: Suggestion[] = []
  while (found.length < MAX_RECURRING) {
    const best = queue.sort((a, b) => a.score - b.score || compareText(keyOf(b), keyOf(a))).pop()
    if (!best || best.score === 0) break
    const left = best.asks.filter((ask) => !taken.has(ask))
    if (left.length < best.asks.length) {
      queue.push(scored({ ...best, asks: left }))
      continue
    }
    // Two are needed to make a suggestion. Any more must be mostly about it, or they would mislead as its quotes.
    const asks = weighed(best).flatMap(({ ask, shared }, at) =>
      at < 2 || shared > LEAST_SHARED.ofTwoSessions ? ask : [],
    )
    for (const ask of asks) taken.add(ask)
    found.push(suggestionOf(keyOf(best), asks, best.score, isPractice(best)))
  }
  return found
}

const THEME = { leastSessions: 3, leastLikeness: 0.1, mostLikeness: 1, score: 0.75, perDoubling: 0.2 }

/** A practice that is asked for in other words each time. What reads as a rule by itself stays a suggestion of its own. */
function themes(asks: readonly Ask[]): Suggestion[] {
  const uses = asks
    .map((ask) => ({ ask, likeness: likenessAlone(ask) }))
    .filter(({ ask, likeness }) => !ask.forbids && likeness >= THEME.leastLikeness && likeness < THEME.mostLikeness)
    .sort((a, b) => b.likeness - a.likeness || compareText(b.ask.saying.time, a.ask.saying.time))
    .map(({ ask }) => ask)
  return [...groupBy(uses, ({ practices }) => practices.find(isTheme))].flatMap(([practice, group]) => {
    const sessions = distinct(group, sessionOf)
    if (!practice || sessions < THEME.leastSessions || distinct(group, ({ time }) => dayOf(time)) < 2) return []
    return suggestionOf(practice, group, THEME.score + THEME.perDoubling * Math.log2(sessions), false)
  })
}

function saidOnce(asks: readonly Ask[]): Suggestion[] {
  const worded = asks
    .map((ask) => ({ ask, score: likenessAlone(ask) }))
    .filter(({ ask, score }) => ask.terms.length > 1 && score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score || compareText(b.ask.saying.time, a.ask.saying.time))
  return uniqueBy(worded, ({ ask }) => ask.saying.text.toLowerCase())
    .slice(0, MAX_SAID_ONCE)
    .map(({ ask, score }) => suggestionOf(ask.saying.text.toLowerCase(), [ask], score, false))
}

/** The best first. */
export function mineSuggestions(all: readonly Ask[], mentions: Mentions): Suggestion[] {
  const uses = all.flatMap((ask) => ask.topics.map((topic) => ({ topic, ask })))
  const byTopic = [...groupBy(uses, ({ topic }) => topic)]
    .filter(([, group]) => group.length > 1)
    .map(([topic, group]) => ({ topic, asks: group.map(({ ask }) => ask) }))
  const reversed = new Set(
    byTopic.flatMap(({ topic, asks }) => {
      const holding = new Set(sinceLastTurnabout(asks))
      // Where the topic is a small part of what was asked, the opposite words are about something else.
      return asks.filter((ask) => !holding.has(ask) && ask.terms.length <= 2 * topic.split(' ').length)
    }),
  )
  const groups = byTopic.flatMap(({ topic, asks }) =>
    [true, false]
      .map((forbids) => ({ topic, forbids, asks: asks.filter((ask) => ask.forbids === forbids && !reversed.has(ask)) }))
      .filter((group) => group.asks.length > 1),
  )
  const found = recurring(groups, mentions)
  const usual = found.flatMap(({ asks }) => asks[0] ?? [])
  const isException = (ask: Ask) =>
    !ask.isLasting && usual.some((other) => other.forbids !== ask.forbids && isAboutTheSame(ask, other))
  for (const findMore of [themes, saidOnce]) {
    const spent = new Set([...found.flatMap(({ sayings }) => sayings), ...[...reversed].map(({ saying }) => saying)])
    found.push(...findMore(all.filter((ask) => !spent.has(ask.saying) && !isException(ask))))
  }
  return found.sort((a, b) => b.score - a.score)
}
