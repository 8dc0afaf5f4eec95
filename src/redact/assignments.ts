import type { Finder, Finding, Verdict } from './rule.ts'
import { asCredential, isCommitOrUuid, isReference, looksChosen, looksRandom } from './values.ts'

/** A secret's word, the rest of its name, and the sign that gives it a value. A type may stand between them. */
const LABEL =
  /(?:pass|pwd?|secret|token|key|credential|auth|salt|dsn)[\w.-]{0,40}(?:\\?["'`]\]?|\*\*)?(?:: {0,2}&?(?:str|string|String)(?= {0,2}=))?(?<sign>[ \t]{0,20}(?:[=!]==?(?= ?["'])|:=|=>|[:=：](?![:=]))(?:\*\*(?= ))?[ \t]{0,20})/gi
const VALUE = /[bfr]?(?<quote>\\?["'`])(?<quoted>(?:\\[^\n]|[^\\\n]){1,500}?)\k<quote>|["'`]?(?<bare>[^\s"'`]{1,200})/dy
const BLOCK_VALUE = /[|>][+-]?\r?\n[ \t]{1,40}(?<bare>\S{1,200})/dy
/** Only a value that proved secret is read to its end, since no later label rereads what was found. */
const REST = /[^\s"'`]*/y

const QUALIFIER = '(?:_(?:base|value|prod|production|dev|staging|live|test|old|new|hex|b64|base64|plain|\\d+))*$'
const PASSWORD = new RegExp(`(?:pass(?:word|wd|phrase|code)|(?:[a-z]_)(?:pass|pwd?)|secret)${QUALIFIER}`)
const KEY = new RegExp(
  `(?:(?:api|access|secret|private|auth|signing|encryption|master|license|account|client|app|service|role|admin|deploy|subscription|session|hmac|jwt)_?key|(?:api|access|auth|refresh|bearer|session|bot|private|secret|oauth|github|gh|npm|slack|vault)_?token)${QUALIFIER}`,
)
const LOOSE = new RegExp(`(?:^|_)(?:token|credentials?|auth|pass|pwd?|salt|dsn)${QUALIFIER}`)
const ANY_WORD = /(?:^|_)(?:password|secret|token|key|apikey)s?(?:_|$)/
const DESCRIBES = /_(?:id|ids|url|uri|path|file|name|hash|sha|arn|type|prefix|header)$|public|publishable/
const NOT_A_VALUE =
  /^(?:await|new|not|the|this|that|see|use|same|set|unset|empty|blank|missing|valid|invalid|incorrect|wrong|correct|hidden|value|input|self|lambda|function|async|typeof|ok|\w{2,20}(?:ed|ing))$|pass|secret|token|key|cred|hash|pw/i

interface Assignment {
  /** In snake case. */
  name: string
  value: string
  quoted: boolean
  /** `NAME=value` or `--name=value`, where a bare word is a literal and not a variable. */
  literal: boolean
  endsLine: boolean
}

function judge({ name, value, quoted, literal, endsLine }: Assignment): Verdict {
  const verdict = asCredential(value)
  const isPassword = PASSWORD.test(name)
  if (verdict === 'harmless') return verdict
  // A quoted password may look like code, as `Tr0ub(4dor` does.
  if (isReference(value) && !(isPassword && (quoted || literal) && /\d/.test(value) && !/[/_]|\.\D/.test(value)))
    return 'harmless'
  if (!isPassword && !KEY.test(name)) {
    if (!LOOSE.test(name)) {
      const named = ANY_WORD.test(name) && !DESCRIBES.test(name) && !isCommitOrUuid(value)
      return named && looksRandom(value) ? (literal ? verdict : 'doubtful') : 'harmless'
    }
    if (looksRandom(value)) return verdict
    const chosen = looksChosen(value) && !/\s|^[\d.,]{1,9}\w?$/.test(value)
    return chosen || (literal && /[a-z]{6}/i.test(value) && name.includes('_')) ? 'doubtful' : 'harmless'
  }
  if (quoted) {
    if (/\s/.test(value))
      return isPassword && !/pass|secret|^\s|\s$|required|must|enter/i.test(value) ? 'doubtful' : 'harmless'
    return looksChosen(value) || verdict === 'doubtful' ? verdict : 'doubtful'
  }
  if (literal) return verdict
  if (looksChosen(value) || looksRandom(value)) return /^[a-z]+(?:[A-Z][a-z]+)*\d$/.test(value) ? 'doubtful' : verdict
  return endsLine && value.length >= 4 && !NOT_A_VALUE.test(value) && !/^[A-Z][a-z]+[A-Z]|^[[(]/.test(value)
    ? 'doubtful'
    : 'harmless'
}

function nameEndingAt(text: string, label: RegExpExecArray): string {
  let start = label.index
  while (start > label.index - 60 && /[\w.-]/.test(text.charAt(start - 1))) start--
  return text.slice(start, label.index) + (/^[\w.-]*/.exec(label[0])?.[0] ?? '')
}

/** A bare value without the punctuation of the code, query or sentence around it. */
function trimmed(bare: string, inQuery: boolean): string {
  const cut = bare.search(inQuery ? /[&#]|\\n/ : /[;,&][\w-]{1,30}[=:]|\\n/)
  let end = cut === -1 ? bare.length : cut
  while (end > 0 && '.,;:)]}\\'.includes(bare.charAt(end - 1))) end--
  return bare.slice(0, end)
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** Values given to a secret's name in code, `.env` files, JSON, YAML, TOML, queries and flags. */
export const assignedSecrets: Finder = (text) => {
  const findings: Finding[] = []
  for (const label of text.matchAll(LABEL)) {
    const at = label.index + label[0].length
    if (at <= (findings.at(-1)?.end ?? 0)) continue
    const match = matchAt(BLOCK_VALUE, text, at) ?? matchAt(VALUE, text, at)
    const [start] = match?.indices?.groups?.quoted ?? match?.indices?.groups?.bare ?? []
    if (start === undefined || /^(["'`])\1/.test(text.slice(at, at + 2))) continue
    const written = nameEndingAt(text, label)
    if (written === 'PASS' && label[0].includes(':')) continue // A test runner's verdict.
    const inQuery = /[?&]/.test(text.charAt(label.index + label[0].search(/[^\w.-]/) - written.length - 1))
    const quoted = match?.groups?.quoted
    const value = quoted ?? trimmed(match?.groups?.bare ?? '', inQuery)
    const end = start + value.length
    const verdict = judge({
      name: written.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, '_').toLowerCase(),
      value,
      quoted: quoted !== undefined,
      literal: label.groups?.sign === '=' && (inQuery || /^--|^[A-Z\d_]+$|^P(?:assword|wd)$/.test(written)),
      endsLine: /^(?:\.? {0,4}(?:\r?\n|$)| {1,4}#)/.test(text.slice(end, end + 8)) || label.groups?.sign === '=',
    })
    if (verdict === 'harmless') continue
    const rest = quoted === undefined && value.length > 190 ? (matchAt(REST, text, end)?.[0].length ?? 0) : 0
    findings.push({ kind: 'assigned secret', start, end: end + rest, doubtful: verdict === 'doubtful' })
  }
  return findings
}
