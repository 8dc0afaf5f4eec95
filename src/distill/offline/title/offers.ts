/** The texts of a session that could be its title. */
import { uniqueBy } from '../../../util/collections.ts'
import { oneLine } from '../../../util/text.ts'
import { changesCode } from '../../content.ts'
import { alone, type Candidate, type Speech } from '../candidates.ts'
import type { Clean } from '../clean.ts'
import { termsOf } from '../terms.ts'
import { type Cut, shortened } from './shorten.ts'
import { countSpecific, headingAsTitle, replyAsTitle, requestAsTitle, subjectAsTitle } from './wording.ts'

const WORDINGS = {
  /** A sentence of the first prompt. */
  opening: requestAsTitle,
  /** A later prompt that led to changes. */
  request: requestAsTitle,
  /** Any other later prompt. */
  remark: requestAsTitle,
  plan: headingAsTitle,
  commit: subjectAsTitle,
  pullRequest: subjectAsTitle,
  /** What the agent first said that it would do. */
  intention: replyAsTitle,
  /** The opening of the last reply of a turn that changed the code. */
  report: replyAsTitle,
  /** That of any other turn. */
  answer: replyAsTitle,
  heading: headingAsTitle,
}
export type Kind = keyof typeof WORDINGS

export interface Offer {
  kind: Kind
  text: string
  terms: string[]
  /** The sentence that it was made from. */
  candidate: Candidate
  cut: Cut
  /** The index of its turn. */
  turn: number
  /** How many offers of its kind come before it. */
  order: number
}

/** How many of a kind are looked at. The work is most often named when it begins. */
const MOST: Record<Kind, number> = {
  opening: 5,
  request: 3,
  remark: 2,
  plan: 3,
  commit: 8,
  pullRequest: 3,
  intention: 2,
  report: 4,
  answer: 2,
  heading: 2,
}

/** "Key findings" and "Fix all 5" are not worth scoring. */
const LEAST_SPECIFIC: Partial<Record<Kind, number>> = { heading: 2, request: 2, remark: 2, report: 1, answer: 1 }

/** A subject such as "Store" or "wip" names no work. */
const ONE_WORD = /^\w+$/

const MERGE = /^Merge (?:branch|remote|pull|main|master|origin)/
const PULL_REQUEST = /\b(?:gh pr|glab mr) create\b[^\n]{0,200}? (?:--title|-t)[ =](["'])(.{3,200}?)\1/

function* sentencesIn(speeches: readonly Speech[], isFirst: boolean): Generator<[Kind, Candidate]> {
  const firstReply = speeches.find(({ entry }) => entry.kind === 'reply')
  const lastReply = speeches.findLast(({ entry }) => entry.kind === 'reply')
  const didWork = speeches.some(({ entry }) => changesCode(entry))
  for (const speech of speeches) {
    const { entry, candidates } = speech
    const [first] = candidates
    const pullRequest = entry.kind === 'command' && PULL_REQUEST.exec(entry.command)?.[2]
    if (pullRequest) yield ['pullRequest', alone(pullRequest.replaceAll('\\', ''), 'subject')]
    if (!first || first.source === 'pick' || (first.source === 'subject' && MERGE.test(first.text))) continue
    const heading = candidates.slice(0, 4).find(({ passage }) => passage.kind === 'heading')
    if (first.source === 'plan') yield ['plan', heading ?? first]
    else if (entry.kind === 'commit') yield ['commit', first]
    else if (entry.kind === 'prompt') {
      const command = entry.via === 'command' ? `${entry.text.trim().split(/\s/, 1)[0]} ` : ''
      yield [isFirst ? 'opening' : didWork ? 'request' : 'remark', { ...first, text: command + first.text }]
      if (isFirst) for (const candidate of candidates.slice(1, 6)) yield ['opening', candidate]
    } else if (speech === lastReply) {
      if (heading) yield ['heading', heading]
      const leads = candidates.slice(0, 4).filter(({ passage, text }) => passage.kind !== 'heading' && text.length > 25)
      for (const lead of leads.slice(0, isFirst || didWork ? 2 : 1)) yield [didWork ? 'report' : 'answer', lead]
    } else if (speech === firstReply && (isFirst || didWork)) yield ['intention', first]
  }
}

export function offersIn(turns: readonly Speech[][], clean: Clean): Offer[] {
  const offers: Offer[] = []
  for (const [turn, speeches] of turns.entries()) {
    for (const [kind, candidate] of sentencesIn(speeches, turn === 0)) {
      const order = offers.filter((offer) => offer.kind === kind).length
      if (order >= MOST[kind]) continue
      // Only a pull request's title comes from a command, which nothing has cleaned yet.
      const said = kind === 'pullRequest' ? clean(candidate.text) : candidate.text
      const { text, cut } = shortened(oneLine(WORDINGS[kind](said)))
      const terms = termsOf(text)
      if (terms.length > 0 && !ONE_WORD.test(text) && countSpecific(terms) >= (LEAST_SPECIFIC[kind] ?? 0))
        offers.push({ kind, text, terms, candidate, cut, turn, order })
    }
  }
  // "Fix lint" is the work only where no other commit is.
  const tidies = ({ kind, terms }: Offer) => kind === 'commit' && countSpecific(terms) === 0
  const hasRealCommit = offers.some((offer) => offer.kind === 'commit' && !tidies(offer))
  return uniqueBy(hasRealCommit ? offers.filter((offer) => !tidies(offer)) : offers, ({ text }) => text.toLowerCase())
}
