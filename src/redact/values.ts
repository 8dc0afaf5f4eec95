import { MARK, type Verdict } from './rule.ts'

/** A value's start tells what it is, and judging no more of it keeps each judgement's cost constant. */
const head = (value: string) => value.slice(0, 200)

const TEMPLATE =
  /^(?:<[^>]*>?$|\$[{(]|\$[A-Z_][A-Z\d_]*$|\$[a-z_]+$|\$\d$|\$env:|%\w+%$|%\(?\w*\)?[svdq]$|[#@]?\{|\{%|<%)/
const STAND_IN =
  /^(?:[\W_]*$|x+$|(?:your|my|the|some|insert|replace|enter)[-_ ](?:[a-z]+[-_ ]?){1,5}$)|x{6}|\*{3}|\.{3}$|…$|placeholder|redacted/i
const KEYWORD =
  /^(?:null|nil|none|undefined|true|false|yes|no|on|off|n\/a|todo|tbd|str|string|number|int|bool|boolean|any|unknown|bytes|text|void|required|optional|include|omit|same-origin|inherit|read|write)$/i
const DUMMY =
  /^(?:pass(?:word)?|pwd?|secret|token|key|admin|root|user|postgres|mysql|guest|foo|bar|abc|change-?(?:me|it))\d{0,3}$|test|dummy|fake|example|sample|mock|invalid|wrong/i

/** It stands for a secret without being one: `<TOKEN>`, `${KEY}`, `your-api-key`, `null`. */
export const isPlaceholder = (value: string): boolean =>
  MARK.startsWith(value.slice(0, MARK.length - 1)) ||
  TEMPLATE.test(head(value)) ||
  STAND_IN.test(head(value)) ||
  KEYWORD.test(value)

/** It says where a secret is: a variable, a property, a call, a file or an address. */
export const isReference = (value: string): boolean =>
  /^(?:[A-Z]+(?:_[A-Z\d]+)+$|[&*!]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*[([<]|(?:~|\.{1,2})\/|\/[a-z]+\/|[a-z]+:\/\/)/.test(
    head(value),
  ) ||
  (/^[&*!]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)+!?$/.test(head(value)) && !looksRandom(value))

/** Letters mixed with digits or symbols, as no word is. Names such as `sha256` and `base64` do not count. */
export const looksChosen = (value: string): boolean =>
  value.length >= 5 &&
  /[\d!@#$%^&*+]/.test(value) &&
  !/^(?:sha|md|base|utf|aes|rsa|[hre]s|argon|pbkdf|oauth|u?int|float|ed|x|v)-?[\d.]+(?:id)?$|^\d+-?(?:bits?|bytes?|chars?|characters?|digits?)$/i.test(
    value,
  )

/** Long, and switching between digits, capitals and small letters more often than names do. */
export function looksRandom(value: string): boolean {
  const text = head(value)
  const runs = text.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0
  return text.length >= 16 && !/\s/.test(text) && /\d/.test(text) && runs > text.length / 3.2
}

export const isCommitOrUuid = (value: string): boolean =>
  /^(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(value)

/** The verdict on a value that stands where only a credential can. */
export function asCredential(value: string): Verdict {
  if (isPlaceholder(value)) return 'harmless'
  return value.length < 6 || (DUMMY.test(head(value)) && !looksRandom(value)) ? 'doubtful' : 'secret'
}
