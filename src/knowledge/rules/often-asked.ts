/** Picks what the brief quotes. Nobody has confirmed it and an agent may act on it, so what is doubtful is left out. */
import { isBy, type Person } from '../../memory/person.ts'
import type { Ask } from './asks.ts'
import type { OftenAsked } from './in-force.ts'
import { likenessAlone, ruleLikeness, standsAlone } from './likeness.ts'
import type { Suggestion } from './mine.ts'

const MAX_ASKED = 20
const MAX_CHARACTERS = 1400
const HABIT_SESSIONS = 3
/** What has not recurred must show by its wording that it is a rule. */
const LEAST_LIKENESS = { recurring: 0.5, alone: 1, secondQuote: 0.65 }
/** A longer sentence is mostly about its own occasion, so only the clause that asks is quoted. */
const MAX_WHOLE_SENTENCE = 110

const CONDITION = /\b(?:if|unless|when|only|except)\b/i

/** With what a colon adds to it. A clause would mislead without its sentence's condition. */
function asQuote(clause: string, sentence: string): string {
  const at = sentence.indexOf(clause)
  if (at < 0 || CONDITION.test(sentence.replace(clause, ''))) return ''
  return clause + (/^: .+?(?=[,;] | [-–—] |[.?!]*$)/.exec(sentence.slice(at + clause.length))?.[0] ?? '')
}

function quoteOf({ saying: { text: sentence }, text: clause, isLasting }: Ask): string | undefined {
  const isShort = sentence.length <= MAX_WHOLE_SENTENCE
  // The words that make it last, or that limit it, may be in another clause.
  if (isLasting) return isShort || standsAlone(sentence) ? sentence : undefined
  return [isShort ? sentence : '', asQuote(clause, sentence)].find((quote) => quote && standsAlone(quote))
}

function quotesOf({ isPractice }: Suggestion, own: readonly Ask[]): string[] {
  const isSure = (ask: Ask) =>
    isPractice ? ruleLikeness(ask) >= LEAST_LIKENESS.recurring : likenessAlone(ask) >= LEAST_LIKENESS.alone
  const [first, ...others] = own.filter((ask) => isSure(ask) && quoteOf(ask))
  // A second wording earns its place by saying more of how the thing is to be done.
  const second = others.find(
    (ask) =>
      ruleLikeness(ask) >= LEAST_LIKENESS.secondQuote && ask.practices.some((term) => !first?.terms.includes(term)),
  )
  // What is asked again and again is often put most briefly, and a fuller wording says how.
  const isHabit = new Set(own.map(({ saying }) => saying.session)).size >= HABIT_SESSIONS
  const fuller = isHabit ? others.find((ask) => ask.terms.some((term) => !first?.terms.includes(term))) : undefined
  return [first, second ?? fuller].flatMap((ask) => (ask && quoteOf(ask)) || [])
}

/** The strongest first, and only in this person's own words. */
export function oftenAsked(suggestions: readonly Suggestion[], person: Person): OftenAsked[] {
  const asked: OftenAsked[] = []
  let room = MAX_CHARACTERS
  for (const suggestion of suggestions) {
    const own = suggestion.asks.filter(({ saying }) => isBy(saying, person))
    const quotes = quotesOf(suggestion, own).filter((quote) => !asked.some((each) => each.quotes.includes(quote)))
    if (quotes.length === 0) continue
    room -= quotes.join().length
    if (room < 0 || asked.length === MAX_ASKED) break
    const lastAt =
      own
        .map(({ saying }) => saying.time)
        .sort()
        .at(-1) ?? ''
    asked.push({ id: suggestion.id, quotes, sessions: new Set(own.map(({ saying }) => saying.session)).size, lastAt })
  }
  return asked
}
