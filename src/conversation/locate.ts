import { type Sentence, sentencesOfTurn, wordsOf } from './places.ts'
import type { Item } from './summary.ts'
import type { Turn } from './turn.ts'

/** Finds the sentences that an item came from by comparing words, so it works for any distiller and for a model. */

interface Candidate {
  sentence: Sentence
  words: Set<string>
  pairs: string[]
}

/** An item quotes a further sentence if it has this share of that sentence's pairs of words. */
const QUOTED_SHARE = 0.6
const MAX_SENTENCES = 6
/** Shorter words say little of which sentence a paraphrase came from. */
const TELLING_WORD = 4

const pairsOf = (words: readonly string[]) =>
  words.length === 1 ? [...words] : [...new Set(words.slice(1).map((word, at) => `${words[at]} ${word}`))]

const countIn = (wanted: ReadonlySet<string>, some: readonly string[]) => some.filter((one) => wanted.has(one)).length

/** Of equals, the first. Undefined if none scores above zero. */
function bestOf(candidates: readonly Candidate[], scoreOf: (candidate: Candidate) => number): Candidate | undefined {
  let best: Candidate | undefined
  let highest = 0
  for (const candidate of candidates) {
    const score = scoreOf(candidate)
    if (score > highest) [best, highest] = [candidate, score]
  }
  return best
}

function candidatesOf(turn: Turn): Candidate[] {
  return sentencesOfTurn(turn).map((sentence) => {
    const words = wordsOf(sentence.text)
    return { sentence, words: new Set(words), pairs: pairsOf(words) }
  })
}

export type Locator = (item: Item) => Sentence[]

/** The locator gives the item's own sentence first, and none for an item that nobody said, such as a list of files. */
export function locatorFor(turns: readonly Turn[]): Locator {
  const read = new Map<Turn, Candidate[]>()
  function candidatesIn(turn: Turn | undefined): Candidate[] {
    if (turn && !read.has(turn)) read.set(turn, candidatesOf(turn))
    return (turn && read.get(turn)) ?? []
  }

  return ({ section, text, turn, speaker }) => {
    const at = turns.findIndex(({ number }) => number === turn)
    if (at < 0 || section === 'Context') return []
    const words = wordsOf(text)
    const telling = [...new Set(words)].filter((word) => word.length >= TELLING_WORD)
    const unexplained = new Set(pairsOf(words))
    const inTurn = candidatesIn(turns[at])
    const own = inTurn.filter(({ sentence }) => sentence.speaker === speaker)
    // An answer such as "the second one" takes its words from the turn before.
    const others = [...inTurn.filter(({ sentence }) => sentence.speaker !== speaker), ...candidatesIn(turns[at - 1])]
    const nearby = [...own, ...others]

    const likeness = (candidate: Candidate) => {
      const shared = countIn(unexplained, candidate.pairs)
      return 2 * shared + countIn(candidate.words, telling) + shared / Math.max(candidate.pairs.length, 1)
    }
    const quotedPairs = ({ pairs }: Candidate) => {
      const shared = countIn(unexplained, pairs)
      return shared >= 2 && shared >= QUOTED_SHARE * pairs.length ? shared : 0
    }
    const found = new Set<Candidate>()
    let next = bestOf(own, quotedPairs) ?? bestOf(nearby, likeness)
    while (next && found.size < MAX_SENTENCES) {
      found.add(next)
      for (const pair of next.pairs) unexplained.delete(pair)
      next = bestOf(nearby, quotedPairs)
    }
    return nearby.filter((candidate) => found.has(candidate)).map(({ sentence }) => sentence)
  }
}
