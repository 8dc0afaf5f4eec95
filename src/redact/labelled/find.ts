/** Secrets that a label announces, in four steps with a file each: the label, the separator, the value and the verdict. */
import type { Finder, Finding } from '../rule.ts'
import { isAtLeast, shapeOf } from '../shapes.ts'
import { type Label, labelsIn } from './labels.ts'
import { type Separator, startOfNextLine, syntaxAfter, type Tie, tieOfWords } from './separators.ts'
import { endOfSecret, type Value, valueAt, withLaterWords } from './values.ts'
import { type Candidate, judge } from './verdict.ts'

/** How far a sentence is followed from its label. These bounds keep the cost of each label constant. */
const MAX_WORDS = 12
const MAX_DISTANCE = 160

/** Spaces, brackets and the characters of languages without spaces, up to the next place where a value could start. */
const TO_NEXT_VALUE =
  /(?:[ \t,;:.!?()[\]{}|=»”’\u2e80-\u3001\u3003-\u300b\u300d\u300f-\uffef]|["'`*]{1,2}(?=[\s,.:;)]|$)|['’]s\b){0,60}/y
/** Under a weak label only a value with a digit, a symbol or odd letters can be secret. Most sentences have none. */
const COULD_BE_MIXED = /\d[A-Za-z]|[A-Za-z][-_.]?\d|\d{3}|\w[!@#$%^&*+]\w|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]|[A-Za-z]{16}/
const ENDS_SENTENCE = /[.!?] /
const ENDS_LINE = /^[.,;]?["'`]{0,3}[ \t]*(?:\r?\n|$)/

function candidate(text: string, label: Label, separator: Separator, read: Value): Candidate {
  const value = withLaterWords(text, read, label, separator)
  return { label, separator, value, after: text.slice(value.next, value.next + 24) }
}

/** Quotes mark a word as a value, so they tighten a password's tie by one step. Backticks mark code as often. */
function withQuotes(tie: Tie, { kind }: Label, { quote }: Value, between: string): Tie {
  if (kind !== 'password' || quote === undefined || quote === '`' || quote === '**') return tie
  if (tie === 'beside') return between === ' ' || /\w/.test(between) ? 'stated' : tie
  return tie === 'stated' ? 'literal' : 'beside'
}

/** Each word in the rest of the label's sentence, and then a value that has the next line to itself. */
function* inSentence(text: string, label: Label, limit: number): Generator<Candidate> {
  const takesWords = label.kind === 'password' || label.kind === 'credential'
  if (!takesWords && !COULD_BE_MIXED.test(text.slice(label.end, label.end + MAX_DISTANCE + 20))) return
  let at = label.end
  for (let count = 0; count < MAX_WORDS && at <= limit; count++) {
    TO_NEXT_VALUE.lastIndex = at
    const skipped = TO_NEXT_VALUE.exec(text)?.[0] ?? ''
    at += skipped.length
    const below = startOfNextLine(text, text.charAt(at) === '。' ? at + 1 : at)
    const value = valueAt(text, below ?? at, label)
    if (!value) return
    const between = text.slice(label.end, at)
    const isAlone = ENDS_LINE.test(text.slice(value.next, value.next + 12))
    const isNewSentence = ENDS_SENTENCE.test(skipped) && !(isAlone || /^(?:It|Use|Try)\b/.test(value.text))
    if (isNewSentence) return
    const isPlain = /^[A-Z]?[a-z]{0,15}$/.test(value.text)
    const tie =
      isPlain && !takesWords
        ? 'nearby'
        : withQuotes(tieOfWords(label, between, isAlone && !isPlain && !value.quote), label, value, between)
    if (below !== undefined) {
      if (isAlone || tie !== 'nearby')
        yield candidate(text, label, { tie, end: below, isProse: true, text: between }, value)
      return
    }
    if (tie !== 'nearby' || !isPlain)
      yield candidate(text, label, { tie, end: at, isProse: true, text: between }, value)
    at = Math.max(value.next, at + 1)
  }
}

function* candidatesOf(text: string, label: Label, next: Label | undefined): Generator<Candidate> {
  const separator = syntaxAfter(text, label)
  const value = separator && valueAt(text, separator.end, label)
  if (separator && value) yield candidate(text, label, separator, value)
  // A colon may open a sentence, as in "Password: try hunter2!", and a name in code may be followed by a call.
  if (separator?.tie === 'literal') return
  // The rest of the sentence is left to the next label if that is of the same kind, so that no word is judged many times.
  const limit = Math.min(label.end + MAX_DISTANCE, next?.kind === label.kind ? next.start : text.length)
  for (const later of inSentence(text, label, limit)) if (later.value.start !== value?.start) yield later
}

const OPENS_LIST = /\n[ \t]*[*-] $/
const NEXT_ITEM = /[ \t]{0,20}\r?\n[ \t]{0,40}[*-] /y

/** The items after a secret in the list below its label, for as long as they look like secrets too. */
function* laterItems(text: string, first: Candidate): Generator<Value> {
  if (!OPENS_LIST.test(first.separator.text)) return
  for (let at = first.value.next; ; ) {
    NEXT_ITEM.lastIndex = at
    const value = NEXT_ITEM.test(text) ? valueAt(text, NEXT_ITEM.lastIndex, first.label) : undefined
    if (!value || !isAtLeast(shapeOf(value.text), 'mixed') || judge({ ...first, value }) === 'harmless') return
    yield value
    at = value.next
  }
}

export const labelledSecrets: Finder = (text) => {
  const findings: Finding[] = []
  let lastSecret = { start: 0, end: 0 }
  const labels = [...labelsIn(text)]
  for (const [index, label] of labels.entries()) {
    if (label.end > lastSecret.start && label.end <= lastSecret.end) continue
    for (const found of candidatesOf(text, label, labels[index + 1])) {
      const verdict = judge(found)
      if (verdict === 'harmless') continue
      const kind = found.separator.isProse ? 'secret in prose' : 'assigned secret'
      for (const value of [found.value, ...laterItems(text, found)]) {
        const end = endOfSecret(text, value)
        findings.push({ kind, start: value.start, end, doubtful: verdict === 'doubtful' })
        // A whole list counts as one secret, so that a label inside an item does not read the list again.
        lastSecret = { start: found.value.start, end }
      }
    }
  }
  return findings
}
