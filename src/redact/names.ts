/** Whether a name and the value given to it make a secret. The plainer the name, the less the value must prove. */
import type { Verdict } from './rule.ts'
import { asCredential, isCommitOrUuid, isReference, looksChosen, looksRandom } from './values.ts'

interface Assignment {
  /** In snake case. */
  name: string
  value: string
  quoted: boolean
  /** `NAME=value` or `--name=value`, where a bare word is a literal and not a variable. */
  literal: boolean
  endsLine: boolean
}

const QUALIFIER = '(?:_(?:base|value|prod|production|dev|staging|live|test|old|new|hex|b64|base64|plain|\\d+))*$'
const PASSWORD = new RegExp(`(?:pass(?:wor[dt]|wd|phrase|code)|[a-z]_(?:pass|pwd?)|secret)${QUALIFIER}`)
const KEY = new RegExp(
  `(?:(?:api|access|secret|private|auth|signing|encryption|master|license|account|client|app|service|role|admin|deploy|subscription|session|hmac|jwt)_?key|(?:api|access|auth|refresh|bearer|session|bot|private|secret|oauth|github|gh|npm|slack|vault)_?token)${QUALIFIER}`,
)
const AMBIGUOUS = new RegExp(`(?:^|_)(?:token|credentials?|auth|pass|pwd?|salt|dsn)${QUALIFIER}`)
const RELATED = /(?:^|_)(?:password|secret|token|key|apikey)s?(?:_|$)/
const DESCRIBES =
  /_(?:id|ids|url|uri|path|file|name|hash|sha|arn|type|prefix|header)$|public|publishable|(?:cache|sort|primary|foreign|partition|storage|idempotency)_key/

const WORD =
  /^(?:await|new|not|the|this|that|see|use|same|set|unset|empty|blank|missing|valid|invalid|incorrect|wrong|correct|hidden|value|input|self|lambda|function|async|typeof|ok|pass(?:word|wd)?|secret|token|key|creds|credentials?|hash|\w{2,20}(?:ed|ing))$/i
const VARIABLE =
  /^[A-Za-z][a-z]*[A-Z][a-z]|^[[(]|_(?:pass|secret|token|key|cred|hash|pw)|(?:pass|password|secret|token|key)_/
const CONFIG_OBJECT = /^(?:process|os|env|config|settings|self|this|import|ENV|secrets|vars?|args|options)\./

/** A password may look like code, as `Tr0ub(4dor` and, in a `.env` file, `Correct.Horse` do. */
function pointsElsewhere({ name, value, quoted, literal }: Assignment): boolean {
  if (!isReference(value)) return false
  if (!PASSWORD.test(name) || !(quoted || literal) || /[/_]/.test(value) || CONFIG_OBJECT.test(value)) return true
  return !(literal && /^[\w.]+$/.test(value)) && (!/\d/.test(value) || /\.\D/.test(value))
}

/** Under `password` or `api_key`, anything is a secret that is not code or prose. */
function underPlainName({ name, value, quoted, literal, endsLine }: Assignment, verdict: Verdict): Verdict {
  if (/\s/.test(value))
    return PASSWORD.test(name) && !/pass|secret|^\s|\s$|required|must|enter/i.test(value) ? 'doubtful' : 'harmless'
  if (quoted) return looksChosen(value) ? verdict : 'doubtful'
  if (literal) return verdict
  if (looksChosen(value) || looksRandom(value)) return /^[a-z]+(?:[A-Z][a-z]+)*\d$/.test(value) ? 'doubtful' : verdict
  return endsLine && value.length >= 4 && !WORD.test(value) && !VARIABLE.test(value) ? 'doubtful' : 'harmless'
}

/** A lexer has tokens too, so under `token` or `auth` the value must be more than a word. */
function underAmbiguousName({ name, value, literal }: Assignment, verdict: Verdict): Verdict {
  if (looksRandom(value)) return verdict
  if (/\s|^[\d.,]{1,9}\w?$/.test(value)) return 'harmless'
  const isLong = value.length >= 16 && !VARIABLE.test(value) && !value.includes('.')
  return looksChosen(value) || isLong || (literal && /[a-z]{6}/i.test(value) && name.includes('_'))
    ? 'doubtful'
    : 'harmless'
}

function underRelatedName({ name, value, literal }: Assignment, verdict: Verdict): Verdict {
  if (!RELATED.test(name) || DESCRIBES.test(name) || (isCommitOrUuid(value) && !literal)) return 'harmless'
  if (looksRandom(value)) return literal ? verdict : 'doubtful'
  return literal && name.endsWith('_key') && value.length >= 8 ? 'doubtful' : 'harmless'
}

export function judgeAssignment(assignment: Assignment): Verdict {
  const { name, value } = assignment
  const verdict = asCredential(value)
  if (verdict === 'harmless' || pointsElsewhere(assignment)) return 'harmless'
  if (PASSWORD.test(name) || KEY.test(name)) return underPlainName(assignment, verdict)
  return (AMBIGUOUS.test(name) ? underAmbiguousName : underRelatedName)(assignment, verdict)
}
