/** Step 4: whether the value is a secret. The plainer the label and the firmer the tie, the less its shape must prove. */
import type { Verdict } from '../rule.ts'
import { asCredential, isAtLeast, isCommitOrUuid, isGrouped, type Shape, shapeOf } from '../shapes.ts'
import { isForeignQuality, isListedWord } from '../words.ts'
import { kindOfName, type Label, type LabelKind } from './labels.ts'
import type { Separator, Tie } from './separators.ts'
import type { Value } from './values.ts'

/** The least shape that makes a value a secret. */
const LEAST_SHAPE: Record<LabelKind, Record<Tie, Shape>> = {
  password: { literal: 'ordinary', stated: 'word', beside: 'mixed', nearby: 'scrambled' },
  credential: { literal: 'ordinary', stated: 'word', beside: 'mixed', nearby: 'scrambled' },
  token: { literal: 'mixed', stated: 'mixed', beside: 'scrambled', nearby: 'random' },
  key: { literal: 'scrambled', stated: 'scrambled', beside: 'random', nearby: 'random' },
  pin: { literal: 'mixed', stated: 'mixed', beside: 'scrambled', nearby: 'random' },
}

export interface Candidate {
  label: Label
  separator: Separator
  value: Value
  /** The few characters after the value. */
  after: string
}

const lettersOf = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '')

/** A form's caption or its error, as in `password: "Enter your password"`, or a constant that holds its own name. */
function isCaption({ label, value: { text, quote } }: Candidate): boolean {
  const isCode = quote !== undefined || /^[a-z_]+$/.test(label.name)
  if (isCode && lettersOf(text) === lettersOf(label.name) && !/\d/.test(text)) return true
  if (/^[A-Z][^\d_-]*$/.test(text) && text.length < 80 && kindOfName(text) && !/[a-z][A-Z]/.test(text)) return true
  if (!/\s/.test(text)) return false
  return /^\s|\s$|^[A-Z].*(?:[Pp]assword|[Kk]ey|[Tt]oken|[.?:]$)|^(?:please|enter|invalid|must) |\b(?:required|must be|characters|too short)\b/.test(
    text,
  )
}

/** A plain word is the whole answer only if the sentence stops there: "is swordfish." but not "is kind of weak". */
const ENDS_CLAUSE =
  /^(?:$|[.,;!)}"'`\u3000-\uffef]|\s*(?:$|\n|#|\\|[(—–&|]|--?[a-z ]|\/ |[\w-]+[=:])| (?:and|but|so|if|when|for|by the way|btw|now|please|on|und|y|et|e|en)\b)/

const isEnglish = (label: Label, { isProse, text }: Separator) =>
  /pass(?!wort)|pw|key|secret|token/i.test(label.name) && (!isProse || !/è| (?:ist|est?|é) /.test(text))

function isAnswer({ label, separator, value, after }: Candidate): boolean {
  if (value.quote !== undefined || /\s/.test(value.text) || label.name.startsWith('-')) return true
  if (!isEnglish(label, separator) && isForeignQuality(value.text)) return false
  if (separator.text === '=' && !/^[,)]/.test(after)) return true
  // In code, `password: confirmNew,` names a variable.
  if (!separator.isProse && /^[a-z]+[A-Z_]/.test(value.text) && /^[,;)]| }/.test(after)) return false
  return ENDS_CLAUSE.test(after)
}

/** An id looks random, so it goes only where it is plainly given as the secret. */
function isSecretId({ label: { kind, before }, separator: { tie, text, isProse }, value }: Candidate): boolean {
  if (kind === 'key' || tie === 'nearby' || (isProse && /\bcommit (?:that|which|where)\b/i.test(before))) return false
  if (kind === 'password' && text === ' ') return true
  return tie !== 'beside' || (kind !== 'token' && value.text.length > 12) || value.quote === '"' || value.quote === "'"
}

/** In a config file, or alone on a line below its label, a word such as "sparkling" is the value and not a remark. */
const isConfigWord = ({ label, separator, value, after }: Candidate) =>
  (separator.text.includes('\n') ||
    (!separator.isProse && label.before.trim() === '' && !/^[A-Z][^A-Z_]*$/.test(label.name))) &&
  (/^[a-z]{5,}$/.test(value.text)
    ? !isListedWord(value.text)
    : /[A-Z]/.test(label.name) && /^\w+(?:-\w+)+$/.test(value.text)) &&
  /^[ \t]*(?:$|[\r\n#])/.test(after)

/** English endings say nothing in another language: "Schmetterling" is no participle. */
const isForeignNoun = ({ label, separator, value }: Candidate) =>
  !isEnglish(label, separator) && /^[A-Za-z]{3,}(?:ing|ed|ly)$/.test(value.text)

function isSecret(candidate: Candidate, shape: Shape): boolean {
  const { label, separator, value, after } = candidate
  const { tie } = separator
  if (label.kind === 'pin' && /^\d{3,10}$|^\d{3,4}[- ]\d{3,4}$/.test(value.text)) {
    return tie !== 'nearby' && (value.text.length > 3 || /cv[vc]/i.test(label.name))
  }
  if (isCommitOrUuid(value.text)) return isSecretId(candidate)
  if (isGrouped(value.text)) return tie !== 'nearby'
  // A lexer's tokens are not set in a `.env` file.
  const isVariable =
    label.kind === 'token' && tie === 'literal' && !value.quote && /^[A-Z\d]+_[A-Z\d_]+$/.test(label.name)
  if (!isAtLeast(shape, isVariable ? 'word' : LEAST_SHAPE[label.kind][tie])) {
    // A password of digits needs no verb, unless a unit follows it: "password 123456".
    return label.kind === 'password' && tie === 'beside' && /^\d{6,}$/.test(value.text) && ENDS_CLAUSE.test(after)
  }
  if (isAtLeast(shape, 'mixed')) return true
  return !isCaption(candidate) && (tie === 'literal' || isAnswer(candidate))
}

export function judge(candidate: Candidate): Verdict {
  const { label, separator, value } = candidate
  const written = shapeOf(value.text)
  const shape = written === 'ordinary' && (isConfigWord(candidate) || isForeignNoun(candidate)) ? 'word' : written
  if (shape === 'placeholder' || !isSecret(candidate, shape)) return 'harmless'
  // Only what is sure may stop a handover, since code is full of fixtures and of variables with these names.
  const isGiven = separator.tie === 'literal' || separator.tie === 'stated'
  const isPlainLabel = label.kind === 'password' || label.kind === 'credential'
  const isSetting = separator.tie === 'literal' && !separator.isProse
  const isSure =
    shape === 'random'
      ? isGiven && label.kind !== 'key'
      : isPlainLabel &&
        isGiven &&
        !separator.isProse &&
        !/\s/.test(value.text) &&
        (isAtLeast(shape, isSetting ? 'mixed' : 'scrambled') ||
          (isSetting && value.quote === undefined && shape === 'word'))
  return isSure ? asCredential(value.text) : 'doubtful'
}
