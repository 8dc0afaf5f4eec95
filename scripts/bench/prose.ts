/** Made-up text with the shape of a coding session. The same seed gives the same text. */

const SYLLABLES = 'ba ce di fo gu ha ji ko lu me ni po qua re si to vu wa xe yo zi an el or'.split(' ')
const COMMON = 'the a to of in is it for and that with on not when now'.split(' ')
const WORDS = Array.from({ length: SYLLABLES.length ** 3 }, (_, rank) =>
  [...rank.toString(SYLLABLES.length).padStart(2, '0')]
    .map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)])
    .join(''),
)

export class Prose {
  constructor(private state: number) {}

  /** Park and Miller's generator. */
  fraction(): number {
    this.state = (this.state * 48271) % 2147483647
    return this.state / 2147483647
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit)
  }

  /** One of about 14,000, the first far more often than the last, as in a real language. */
  word(): string {
    return WORDS[Math.floor(WORDS.length ** this.fraction())] ?? ''
  }

  words(count: number): string {
    let text = this.word()
    for (let at = 1; at < count; at++) text += ` ${at % 2 ? COMMON[this.below(COMMON.length)] : this.word()}`
    return text
  }

  path(): string {
    return `src/area${this.below(20)}/file${this.below(25)}.ts`
  }

  sentence(opening = 'The'): string {
    return `${opening} ${this.words(9 + this.below(12))} \`${this.word()}Handler\`.`
  }

  decision(): string {
    return `We will use ${this.word()} instead of ${this.word()} because ${this.words(9)}.`
  }
}
