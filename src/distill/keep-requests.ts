/** "Add a test" is little use to whoever continues a session, but said in ten sessions it is a rule. So it is kept. */
import { fitItems, type Item, renderItems, SUMMARY_BUDGET } from '../conversation/summary.ts'
import type { Turn } from '../conversation/turn.ts'
import { uniqueBy } from '../util/collections.ts'
import { oneLine } from '../util/text.ts'
import { passagesOf } from './offline/passages.ts'
import { withoutFiller } from './offline/sentences.ts'
import { clausesOf, type Request, requestsIn } from './requests.ts'
import { wordingOf } from './topics.ts'

/** Opens an item that is the user's own words, outside the sections that are theirs anyway. */
export const USER_MARK = 'User: '

/** Of the summary's budget. */
const ROOM = 600
/** A longer prompt sets a task, or is a paste. */
const MAX_PROMPT = 400

const couldRecur = ({ clauses, isLasting }: Request) =>
  isLasting ||
  clauses.some(({ text, mood, forbids }) => mood !== 'remark' && wordingOf(text, forbids).topics.length > 0)

/** As items, ranked from `firstRank`. Those that are worded to last come first, and then the shortest. */
function asItems(said: readonly { text: string; turn: number }[], firstRank: number): Item[] {
  const requests = said.flatMap(({ text, turn }) =>
    requestsIn(text)
      .filter(couldRecur)
      .map((request) => ({ ...request, turn })),
  )
  return uniqueBy(requests, ({ sentence }) => sentence)
    .sort((a, b) => Number(b.isLasting) - Number(a.isLasting) || a.sentence.length - b.sentence.length)
    .map(({ sentence, turn }, at) => ({
      section: 'Progress',
      text: USER_MARK + sentence,
      turn,
      speaker: 'user',
      rank: firstRank + at,
    }))
}

const typedIn = (turns: readonly Turn[], clean: (text: string) => string) =>
  turns.flatMap(({ number: turn, entries }) =>
    entries
      .flatMap((entry) =>
        entry.kind === 'prompt' && !entry.question && entry.text.length <= MAX_PROMPT ? entry.text : [],
      )
      .flatMap((prompt) => passagesOf(clean(prompt).replace(/^\/\S+\s*/, '')).flatMap(({ sentences }) => sentences))
      .map((sentence) => ({ text: oneLine(withoutFiller(sentence)), turn })),
  )

function notQuotedBy(items: readonly Item[], requests: readonly Item[]): Item[] {
  const quotes = items.flatMap(({ speaker, text }) =>
    speaker === 'user' ? text.toLowerCase().replaceAll('’', "'") : [],
  )
  // The distiller may have split a sentence between two items.
  const isQuoted = ({ text }: Item) =>
    clausesOf(text.slice(USER_MARK.length)).every((clause) =>
      quotes.some((quote) => quote.includes(clause.text.toLowerCase())),
    )
  return fitItems(
    requests.filter((request) => !isQuoted(request)),
    ROOM,
  )
}

/**
 * The items that fit the budget, with the user's short requests that none of them quotes. Those rank last.
 * `takenBack` has what the session itself overturned, which must not return this way.
 */
export function withRequests(
  items: readonly Item[],
  turns: readonly Turn[],
  clean: (text: string) => string,
  takenBack: readonly Pick<Item, 'turn' | 'speaker'>[],
): Item[] {
  const standing = turns.filter(
    ({ number }) => !takenBack.some(({ turn, speaker }) => speaker === 'user' && turn === number),
  )
  const requests = asItems(typedIn(standing, clean), 1 + Math.max(0, ...items.map(({ rank }) => rank)))
  const needed = renderItems(notQuotedBy(fitItems(items, SUMMARY_BUDGET - ROOM), requests)).length
  const kept = fitItems(items, SUMMARY_BUDGET - needed)
  for (const request of notQuotedBy(kept, requests)) {
    const next = kept.findIndex(({ section, turn }) => section === 'Progress' && turn >= request.turn)
    kept.splice(next < 0 ? kept.length : next, 0, request)
  }
  return fitItems(kept, SUMMARY_BUDGET)
}

/** The requests after the first prompt, to go with a model's summary, which only paraphrases them. */
export function quotedRequests(turns: readonly Turn[], offline: readonly Item[], firstRank: number): Item[] {
  const typed = typedIn(turns, (text) => text)
  // The offline items have relative paths, and leave out what the user took back.
  const said = typed.filter(({ text }) => offline.some((item) => item.text.toLowerCase().includes(text.toLowerCase())))
  return fitItems(
    asItems(
      said.filter(({ turn }) => turn !== turns[0]?.number),
      firstRank,
    ),
    ROOM,
  )
}
