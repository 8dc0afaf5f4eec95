import { memoised } from '../memoised.ts'

/** Ordinary phrases that show what a sentence is doing. */
export interface Cue {
  test(text: string): boolean
}

/** V8 compiles a pattern twice, unless the first text that it meets is this long. */
const LONG_TEXT = '.'.repeat(1001)

const NOT_ASCII = /[^ -~]/

/** Lower case, plain punctuation and one byte a character, so that each pattern is compiled in its cheapest form only. */
const folded = memoised((text) => {
  const narrow = NOT_ASCII.test(text)
    ? text
        .replace(/’/g, "'")
        .replace(/[–—]/g, '-')
        .replace(/[\u0100-\uffff]/g, '~')
    : text
  return Buffer.from(narrow, 'latin1').toString('latin1').toLowerCase()
})

function compiled(phrases: string): RegExp {
  const lines = phrases.trim().split(/\s*\n\s*/)
  const [opening, anywhere] = [true, false].map((opens) => lines.filter((line) => line.startsWith('^') === opens))
  const choices = [
    opening?.length && `^(?:${opening.map((line) => line.slice(1)).join('|')})`,
    anywhere?.length && `\\b(?:${anywhere.join('|')})`,
  ]
  const pattern = new RegExp(`(?:${choices.filter(Boolean).join('|')})(?!\\w)`)
  pattern.test(LONG_TEXT)
  return pattern
}

/**
 * Each line of `phrases` is a pattern of whole words in lower case. A line that starts with `^` must open the sentence,
 * in all its alternatives. `otherScripts` holds the plainest markers of languages that are not written in Latin letters.
 */
export function cue(phrases: string, otherScripts?: RegExp): Cue {
  let pattern: RegExp | undefined
  return {
    test(text) {
      const latin = folded(text)
      pattern ??= compiled(phrases)
      return pattern.test(latin) || (otherScripts !== undefined && latin.includes('~~') && otherScripts.test(text))
    },
  }
}
