/** What a value looks like by itself, whatever its label says. */
import { MARK, type Verdict } from './rule.ts'
import { isOrdinaryCompound, isOrdinaryWord, isPassphrase, isTechnical, wordSet } from './words.ts'

/** From the least like a secret to the most. */
const SHAPES = [
  'placeholder', // <TOKEN>, $KEY, null, process.env.KEY, /run/secrets/db
  'ordinary', // expired, hashedPassword, SHA-256, 128/128, src/auth.ts
  'word', // swordfish, my-dog-rex, purple monkey dishwasher
  'mixed', // hunter2
  'scrambled', // Tr0ub4dor&3, Summer2024
  'random', // 16 characters or more that a machine chose
] as const

export type Shape = (typeof SHAPES)[number]

export const isAtLeast = (shape: Shape, least: Shape): boolean => SHAPES.indexOf(shape) >= SHAPES.indexOf(least)

/** Only this much of a value is examined, so that each value costs a constant time. */
const EXAMINED_LENGTH = 200

const TEMPLATE =
  /^(?:<[^>]*>?$|\$[{(]|\$[A-Z_][A-Z\d_]*(?:$|\/)|(?:PASSWORD|PASS|TOKEN|SECRET)$|@[A-Z]+(?:[:/][A-Z_]+)+$|\$[A-Za-z_]+(?:$|\[|->|\.)|\$\d$|\$env:|%\w+%$|%\(?\w*\)?[svdq]$|[#@%]?\{(?:[{%]|[\w. ]*(?:\}(?!\w)|[([]|$))|<%|\[[A-Za-z _-]+\]?$|__\w+__$|@\w+@$)/
const FILL_ME_IN =
  /^(?:[\W_]*$|(?:\w{1,8}[-_]){0,3}x{3,}$|x+$|(?:your|insert|replace|enter|paste|put|add)(?:[-_ ][a-z]+){1,6}$|your[a-z]*(?:key|token|password|secret)$|(?:my|the|some)[-_ ](?:api[-_ ]?key|token|password|secret)$|change[-_ ]?me$)|[-_ ]here$|x{6}|\*{3}|•{3}|\.{3}$|…$|placeholder|redacted/i
const KEYWORD =
  /^(?:null|nil|none|undefined|true|false|yes|no|on|off|n\/a|todo|tbd|fixme|str|string|number|int|bool|boolean|any|unknown|bytes|text|void|required|optional|include|omit|same-origin|inherit|read|write|[01])$|^(?:required|nullable|sometimes)\|/i
/** Says where a secret is kept, even between quotes or in a `.env` file. */
const ADDRESS =
  /^(?:[A-Z]+(?:_[A-Z]+\d?)+$|(?:process|os|env|config|settings|self|this|import|ENV|secrets|vars?|args|options)[.[][\w"']|(?:~|\.{1,2})\/|\/[a-z]+\/|[A-Z]:\\|[a-z+]+:\/\/|(?:arn|vault|ssm|env|file):[\w/]|[a-z_][A-Za-z_.]*\([\w.$]*\)?$)/

const MEASURE =
  /^(?:[~^<>#+v-]|[<>]=)?\d[\d.,:/_×x-]*(?:%|\+|T[\d:.]+Z?|-?(?:[kmgt]i?b?|[nm]?s|[hdwyx]|px|r?em|th|st|nd|rd|am|pm|(?:sec|min|hour|hr|day|week|month|year|bit|byte|char|digit|word|step|factor|letter|line|stellig|zeichen)[a-z]*)(?:-[a-z]+)?)?$/i
const TICKET = /^[A-Z]{2,10}-\d{1,6}$|^(?:PR|issue|[\w-]+\/[\w-]+)#\d{1,6}$/
const FILE_OR_HOST =
  /^[\w./@*-]*\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|php|cs|c|h|cpp|sh|sql|md|txt|json|ya?ml|toml|ini|xml|html|css|vue|env|conf|cfg|log|lock|pem|key|crt|pub|p12|jks|tf|png|pdf|csv|com|org|net|io|dev|ai|de|fr|uk|local|internal|example|test)(?:$|[:#/])/
const PACKAGE_OR_FLAG =
  /^[\w@/.-]+(?:@|[=>~]=)[v^~]?\d{1,2}(?:\.[\dx]+)+$|^[\w/-]+@v\d+$|^--?[a-z][a-z-]*(?:$|=)|^@[a-z][\w/-]*$/
/** Another setting, markup, a YAML tag or alias, a port, a keyboard shortcut or a regular expression. */
const SYNTAX =
  /^(?:[a-z_.-]{2,}|[A-Z_]{2,})=[^=]|^\w+=["']|^>[@:/]|^<\/?\w+>|^[!*&][A-Za-z_]+$|^[a-z]+:\d{1,4}$|^(?:[Cc]trl|[Cc]md|[Aa]lt|[Ss]hift)\+|\[\w-\w|\\[dws][+*{]|\(\?[:=!]/
/** A call, an index, a generic type or a property. */
const EXPRESSION = /^[&*!]{0,2}[A-Za-z_$]+\d{0,3}(?:(?:[?!]?\.|::|->)[A-Za-z_$]+\d?)*(?:[([<](?!\d\w*[A-Za-z])|[?!]?$)/
/** Names of standards and tools, whose digits do not make them a secret. */
const TERM_WITH_DIGITS =
  /(?<![a-z\d])(?:(?:sha|md|base|utf|aes|rsa|[hrep]s|argon|pbkdf|oauth|u?int|float|ed|tls|ssl|https?|ipv|iso|rfc|cve|ecma|nist|fips|x?chacha|poly|blake|secp|pkcs|fido|crc|wpa|gpt|python|node|php|java|win|soc|east|west|central|step|phase)[-_v#]?\d[\d.-]{0,9}(?:id|url|mb4|[kr]1|[bdios])?|x\.?509|x25519|v\d{1,2}(?:\.\d+)*|[ps]-?256|k8s|i18n|l10n|a11y|e2e|2fa|u2f|b2[bc]|p2p|auth0|1password|log4j|neo4j|ec2|s3|h[1-6]|b64|web3|[om]365)(?![a-z\d])/gi

const SHORT_WORDS = wordSet('a an as at be by do go id if in is it me my no of ok on or to up us db ui io os ip js ts')
const SYMBOL = /[!@#$%^&*?~+=]/
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g

function hasConsonantRun(letters: string, length: number): boolean {
  const sounds = letters
    .toLowerCase()
    .replace(/sch|[cstgp]h|ck|ng|(.)\1/g, (pair) => (/[aeiou]/.test(pair) ? 'a' : 'c'))
  return sounds.split(/[aeiouy]/).some((run) => run.length >= length)
}

/** A run of letters that a name would not have as one of its words. */
const isOddPiece = (piece: string) =>
  /\D/.test(piece) &&
  (piece.length <= 2 ? !SHORT_WORDS.has(piece.toLowerCase()) : !/[aeiouy]/i.test(piece) && !isTechnical(piece))

/** The words of a name, with the names of standards taken out. */
const withoutTerms = (value: string) => value.replace(/([a-z])([A-Z])/g, '$1 $2').replace(TERM_WITH_DIGITS, 'type')

function shapeOfLetters(value: string, words: string[]): Shape {
  if (words.some((word) => word.length >= 8 && hasConsonantRun(word, 5)))
    return value.length >= 20 ? 'scrambled' : 'mixed'
  if (words.length === 1) return value.length < 4 || isOrdinaryWord(words[0] ?? '') ? 'ordinary' : 'word'
  if (/^(?:super|my|very|top)/i.test(value) && /secret|pass/i.test(value)) return 'word'
  if (value.includes('-')) return isOrdinaryCompound(words) ? 'ordinary' : 'word'
  return words.some(isTechnical) || /[./]/.test(value) ? 'ordinary' : 'word'
}

/** The shape of a value with no space in it, by how it mixes letters, digits and symbols. */
function shapeOfCharacters(value: string): Shape {
  const pieces = value.match(PIECE) ?? []
  const odd = pieces.filter(isOddPiece).length
  const numbers = pieces.filter((piece) => /\d/.test(piece)).length
  const isChoppy = odd >= 3 && odd + numbers >= pieces.length / 2
  if (value.length >= 16 && (isChoppy || (numbers > 0 && /^[\da-f]+$/i.test(value)))) return 'random'

  const hasSymbol = SYMBOL.test(value.replace(/[!?]+$/, numbers > 0 ? '!' : ''))
  if (EXPRESSION.test(value) && /[.:([<>&*]/.test(value) && !isChoppy) return 'ordinary'
  if (numbers > 0 && !/[\d!@#$%^&*?~+=]/.test(withoutTerms(value))) return 'ordinary'
  if (numbers === 0 && !hasSymbol) return isChoppy ? 'scrambled' : shapeOfLetters(value, pieces)
  if (value.length < 5) return 'ordinary'
  if (/^[a-z\d_]+_[a-z]+$/.test(value) && isTechnical(pieces.at(-1) ?? '')) return 'word'
  if (/^[\w.-]+(?:\/[\w.-]*)+$/.test(value) && odd < 2 && !/[a-z]\d[a-z]{2}/.test(value)) return 'ordinary'

  const isDecorated = hasSymbol && (numbers > 0 || /[a-z][@$!][a-z$]/i.test(value))
  const isRespelt = /[a-z][0134][a-z]/.test(value) || odd >= 2 || (odd === 1 && numbers >= 2)
  const isWordAndYear = /^(?:[A-Z][a-z]{2,}[-_.]?)+\d{3,4}$/.test(value)
  return value.length >= 6 && (isDecorated || isRespelt || isWordAndYear) ? 'scrambled' : 'mixed'
}

function shapeOfWords(value: string): Shape {
  const words = value.split(/\s+/)
  // A generator that draws from every printable character draws spaces too.
  const isGenerated =
    new Set(value.match(/[^\w\s]/g)).size >= 4 && (value.match(PIECE) ?? []).every((piece) => piece.length <= 6)
  if (isGenerated && /\d/.test(value) && !words.some(isOrdinaryWord)) return 'scrambled'
  return isGrouped(value) || isPassphrase(words) ? 'word' : 'ordinary'
}

export function shapeOf(whole: string): Shape {
  const value = whole.slice(0, EXAMINED_LENGTH)
  if (KEYWORD.test(value) || value.startsWith(MARK.slice(0, -1))) return 'placeholder'
  if (TEMPLATE.test(value) || ADDRESS.test(value)) return 'placeholder'
  // Words in another alphabet have no ASCII letter, and would otherwise count as a row of symbols.
  if (/[\u00c0-\u00d6\u00d8-\u1fff\u3040-\ud7ff]/.test(value) && !/\d/.test(value)) return 'ordinary'
  if (FILL_ME_IN.test(value)) return 'placeholder'
  if (/\s/.test(value)) return shapeOfWords(value)
  if (/^\d{4,}$/.test(value)) return value.length >= 12 ? 'mixed' : 'word'
  if (/^\d{4,6}(?:-\d{4,6}){2,}$/.test(value)) return 'mixed'
  if ([MEASURE, TICKET, FILE_OR_HOST, PACKAGE_OR_FLAG, SYNTAX].some((form) => form.test(value))) return 'ordinary'
  // Accents are dropped, so that a word that has one stays one piece.
  return shapeOfCharacters(
    /[^ -~]/.test(value)
      ? value
          .normalize('NFD')
          .replace(/[\u0300-\u036f]/g, '')
          .replace(/[^ -~]/g, 'a')
      : value,
  )
}

/** An app password, as Google and WordPress print one: four or more groups of four. */
export const isGrouped = (value: string): boolean =>
  /^[A-Za-z\d]{4}(?: [A-Za-z\d]{4}){3,7}$/.test(value) && value.split(' ').filter(isOrdinaryWord).length < 2

export const isCommitOrUuid = (value: string): boolean =>
  /^(?:(?=\d*[a-f])[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(value) &&
  /\d/.test(value)

const FIXTURE =
  /^(?:pass(?:word)?|pwd?|secret|token|key|admin|root|user|postgres|mysql|guest|foo|bar|abc|change-?(?:me|it))\d{0,3}$|test|dummy|fake|example|sample|mock|invalid|wrong/i

/** The verdict on a value that stands where only a credential can. */
export function asCredential(value: string): Verdict {
  const shape = shapeOf(value)
  if (shape === 'placeholder') return 'harmless'
  return value.length < 6 || (shape !== 'random' && FIXTURE.test(value.slice(0, EXAMINED_LENGTH)))
    ? 'doubtful'
    : 'secret'
}
