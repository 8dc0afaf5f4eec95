/** Step 3: where a value starts and ends. */
import { isGrouped, shapeOf } from '../shapes.ts'
import { isGrammar, isPassphrase, wordSet } from '../words.ts'
import type { Label } from './labels.ts'
import type { Separator } from './separators.ts'

export interface Value {
  text: string
  start: number
  /** The opening quote, if it has one. */
  quote: string | undefined
  /** Where the text goes on, after any closing quote. */
  next: number
}

const QUOTED =
  /[bfru@LN]?(?<quote>"""|'''|\\{0,3}["'`]|\*\*)(?<text>(?:\\[^\n]|[^\\\n]){0,500}?)\k<quote>(?![A-Za-z\d]|'[A-Za-z])|(?<typeset>[“‘„«「『]) ?(?<within>[^”’“»」』\n]{1,200}?) ?[”’“»」』]/y
/** A bare value ends at a space, a closing quote, or the start of Chinese, Japanese or Korean text. */
const BARE_CHARACTER = String.raw`(?:[^\s"'\x60“”‘’«»\u2e80-\uffef]|["'](?=[A-Za-z\d]))`
const LONGEST_READ = 200
const BARE = new RegExp(`["'\`]?(${BARE_CHARACTER}{1,${LONGEST_READ}})`, 'y')
const REST = /[^\s"'`]*/y
/** The next setting of a connection string, an escaped line break, or a closing tag. */
const NEXT_SETTING = /[;,&][\w -]{1,30}[=:]|;[A-Z][a-z]+$|&&$|\\n|<\/|\]\]>/

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** A bare value without the punctuation of the code, query or sentence around it. A key's start keeps its ellipsis. */
function trimmed(bare: string, isInQuery: boolean): string {
  if (/^(?:\w{0,4}|[\w-]{1,12}[-_])\.{3}/.test(bare)) return bare.slice(0, bare.indexOf('...') + 3)
  const cut = bare.search(isInQuery ? /[&#]|\\n/ : NEXT_SETTING)
  let end = cut === -1 ? bare.length : cut
  while (end > 0 && '.,;:)]}\\'.includes(bare.charAt(end - 1))) end--
  return bare.slice(0, end)
}

export function valueAt(text: string, at: number, label: Label): Value | undefined {
  const quoted = matchAt(QUOTED, text, at)
  if (quoted?.groups) {
    const { quote, typeset, within } = quoted.groups
    const inside = quoted.groups.text ?? within ?? ''
    const opening = quote ?? typeset ?? ''
    const start = at + quoted[0].indexOf(inside, quoted[0].indexOf(opening) + opening.length)
    return { text: inside, start, quote: opening, next: at + quoted[0].length }
  }
  const [read, written] = matchAt(BARE, text, at) ?? []
  if (read === undefined || written === undefined) return undefined
  const start = at + read.length - written.length
  const bare = trimmed(written, /[?&]$/.test(label.before))
  return { text: bare, start, quote: undefined, next: start + bare.length }
}

/** Only a value that proved secret is read to its end. Labels inside it are then skipped, which keeps the time linear. */
export function endOfSecret(text: string, { text: read, start, quote }: Value): number {
  const end = start + read.length
  const wasCutShort = quote === undefined && read.length > LONGEST_READ - 10
  return wasCutShort ? end + (matchAt(REST, text, end)?.[0].length ?? 0) : end
}

/** In `PGPASSWORD=x psql` the second word is a program, and no part of the value. */
const PROGRAMS = wordSet(`
  psql pg_dump pg_restore mysql mysqldump mongo mongosh node npm npx pnpm yarn bun deno python python3 pip pytest uv poetry go cargo make
  docker kubectl helm terraform ansible curl wget git gh aws gcloud az ruby rails rake bundle java mvn gradle php dotnet sh bash sudo
  ssh sshpass restic borg vault flask
`)
const REST_OF_LINE = /[^\n]{0,300}/y

/** How many of the words after `NAME=` are its value. Neither a `.env` file nor a person needs quotes around spaces. */
function wordsOfSetting(words: readonly string[], label: Label, separator: string): number {
  const stop = words.findIndex(
    (word, index) => index > 0 && (PROGRAMS.has(word) || /^[-#&|;<>\\/.$("'`[]|=|:\/\/|^\w+-cli$/.test(word)),
  )
  if (label.name.startsWith('-')) return 1
  const count = stop === -1 ? words.length : stop
  const isPlainStart = /^[A-Za-z]+$/.test(words[0] ?? '')
  const isOwnLine = /^\s*(?:export |- )?$/.test(label.before) || separator.includes('\n')
  const sentenceAt = words.findIndex((word, index) => index > 0 && isGrammar(word))
  if (isOwnLine && (isPlainStart || (sentenceAt === -1 && shapeOf(words[0] ?? '') !== 'random'))) return count
  return isPlainStart ? Math.min(count, sentenceAt === -1 ? count : sentenceAt) : 1
}

/** How many of the words after "is" or a colon are a passphrase, or 1 if they are a sentence. */
function wordsOfPhrase(words: readonly string[]): number {
  if (words.length >= 12 && isPassphrase(words)) return words.length
  const stop = words.findIndex((word) => isGrammar(word) || /^[-#(—]/.test(word))
  const phrase = stop === -1 ? words : words.slice(0, stop)
  return phrase.length > 2 && isPassphrase(phrase) && /^[A-Za-z]+$/.test(words[0] ?? '') ? phrase.length : 1
}

/** The value with the words that follow it, where they are part of it. */
export function withLaterWords(text: string, value: Value, label: Label, separator: Separator): Value {
  const { tie } = separator
  if (value.quote !== undefined || text.charAt(value.next) !== ' ' || tie === 'nearby') return value
  const digits = label.kind === 'pin' && /^\d{3,4} \d{3,4}\b/.exec(text.slice(value.start, value.start + 10))?.[0]
  if (digits) return { ...value, text: digits, next: value.start + digits.length }
  if (label.kind !== 'password' && label.kind !== 'credential') return value
  const line = matchAt(REST_OF_LINE, text, value.start)?.[0] ?? ''
  const words = (line.split(/[.,;:](?:\s|$)|;[\w ]{1,30}=|["'`<)\r]|\\n/)[0] ?? '').trimEnd().split(' ')
  const groups = words.findIndex((word) => word.length !== 4)
  const grouped = words.slice(0, groups === -1 ? undefined : groups)
  // A passphrase may start with a word such as "no", which alone would be a placeholder.
  const startsPhrase = shapeOf(value.text) !== 'placeholder' || (label.before === '' && /^[a-z]+$/.test(value.text))
  let count = 1
  if (isGrouped(grouped.join(' '))) count = grouped.length
  else if (tie === 'literal' && startsPhrase) count = wordsOfSetting(words, label, separator.text)
  else if (tie === 'stated') count = wordsOfPhrase(words)
  const whole = words.slice(0, count).join(' ').trimEnd()
  return whole.length > value.text.length ? { ...value, text: whole, next: value.start + whole.length } : value
}
