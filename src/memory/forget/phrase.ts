import { oneLine } from '../../util/text.ts'

/** Fewer characters than this match too much by chance, so such a phrase has to be a whole text. */
export const MIN_PART_LENGTH = 4

const folded = (text: string) => text.normalize().toLowerCase()
const comparable = (text: string) => folded(oneLine(text)).replace(/\.$/, '')

/** Words to look for, whatever their case and spacing. */
export class Phrase {
  readonly words: string
  /** A part that no file format escapes. */
  private readonly longestWord: string

  constructor(typed: string) {
    this.words = comparable(typed)
    this.longestWord = this.words.split(/[\s"\\]/).sort((a, b) => b.length - a.length)[0] ?? ''
  }

  /** A quick test of a whole file or a line of JSON. */
  mayBeIn(text: string): boolean {
    return this.words !== '' && folded(text).includes(this.longestWord)
  }

  isAllOf(text: string): boolean {
    return this.words !== '' && comparable(text) === this.words
  }

  isIn(text: string): boolean {
    return this.words.length >= MIN_PART_LENGTH ? comparable(text).includes(this.words) : this.isAllOf(text)
  }

  /** The lines that hold it. In wrapped prose it may run from one line into the next. */
  linesIn(text: string): string[] {
    const lines = text.match(/[^\r\n]+/g) ?? []
    return lines.flatMap((line, at) => {
      const next = lines[at + 1] ?? ''
      if (this.isIn(line)) return line
      return next && !this.isIn(next) && this.isIn(`${line} ${next}`) ? [line, next] : []
    })
  }
}
