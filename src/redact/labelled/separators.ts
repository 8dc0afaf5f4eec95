/** Step 2: what stands between a label and a value, which says how surely the value belongs to the label. */
import { isGrammar, isTechnical } from '../words.ts'
import type { Label } from './labels.ts'

/** From the firmest tie to the loosest. */
export type Tie =
  | 'literal' // Only data can stand here: `PASSWORD=x`, `password: "x"`, `<password>x</password>`
  | 'stated' // Data, code or more of a sentence: `password: x`, "the password is x"
  | 'beside' // "password x", `hashPassword("x")`, "the password we picked is x"
  | 'nearby' // Later in the same sentence, or alone on the next line.

export interface Separator {
  tie: Tie
  /** Where the value starts. */
  end: number
  /** Whether it is part of a sentence, as opposed to the syntax of a file or a command. */
  isProse: boolean
  /** The text between the label and the value. */
  text: string
}

/** Closes a quoted or emphasised name, as in `["password"]` and `**Password**`. */
const CLOSER = String.raw`(?:\\{0,3}["'\x60”’]\]?|\]|\*{1,2})?`
const TYPE = String.raw`(?:\??:? {0,2}&?(?:'static )?(?:str|string|String|SecretStr|Optional\[str\]|str \| None)\??(?= {0,2}=)|\[\d{0,4}\]| As String)?`
const REMARK = String.raw`(?: ?[(（[][^()\n]{1,60}?[)）\]]\*{0,2})?`
const SIGN = String.raw`(?<sign>[=!]==?(?= ?["'])|(?:\|\||\?\?|\bor)(?= ?["'])|:-(?=\w)|(?:[:?]|\|\||\?\?)=|=>|<-|[:=：＝](?![:=]))`
/** Line breaks, with any code fence, quotation mark or bullet that comes before a pasted value. */
const NEW_LINES = String.raw`(?:[ \t]{0,20}(?:\\|[|>][+-]?|\(|\x60{3}\w{0,12})?\r?\n){1,5}[ \t]{0,40}(?:[>*-] )?`

/** Calls that only change a string's type, as in `password = String::from("x")`. */
const CONVERSION = String.raw`(?:(?:String::from|Some|(?:new )?Sec(?:ure|ret)\w{0,6}(?:::new)?|new String|\[\]byte|Buffer\.from|aws\.String|(?:bcrypt\.)?(?:hash\w{0,8}|encode))\((?=b?["']))?`

const sticky = (source: string, flags = '') => new RegExp(source, `y${flags}`)

const ASSIGNMENT = sticky(
  String.raw`${CLOSER}${TYPE}${REMARK}(?<gap>[ \t]{0,40})${SIGN}(?:\*{1,2}(?=\s))?(?<space>(?<below>${NEW_LINES})|[ \t]{0,40})${CONVERSION}`,
)
/** The label is the value of one field, and the secret of the next: Kubernetes, .NET, Terraform, property lists. */
const VALUE_FIELD = sticky(
  String.raw`${CLOSER}(?:</\w{1,12}>|(?: \w{1,20}="[^"\n]{0,40}"){0,3}>)?[\s,;{]{1,60}(?:(?:type|description|sensitive)\b[^\n]{0,100}\s{1,40}){0,3}(?:<(?:value|string)>|--(?:value|body|secret-string)[ =]|\\?["']?(?:(?:Parameter)?value|default)\\?["']? {0,20}[:=] {0,4})`,
  'i',
)
const ELEMENT = sticky(
  String.raw`(?<attribute>["'])?(?: [\w:]{1,30}="[^"\n]{0,60}"){0,3}>\s{0,40}(?:<!\[CDATA\[)?(?=[^<\n]{1,256}\s{0,40}</)`,
)
const NEXT_ARGUMENT = sticky(String.raw`\\?["']\s{0,2},\s{0,40}(?=\\?["'])`)
const FIRST_ARGUMENT = sticky(String.raw`\(\s{0,40}(?=["'])`)
/** A browser test finds a field by its label, and then types into it. */
const TYPED_INTO = sticky(String.raw`["'\]/i]{0,4}\){1,2}\s{0,40}\.(?:fill|type|send_?[kK]eys|setValue)\((?=["'])`)
const SPACE = sticky(String.raw`[ \t]{1,40}(?:\\\r?\n[ \t]{0,40})?(?=[^\s-])`)

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

const startsQuoted = (text: string, at: number) => /^(?:[bfru@LN]?\\{0,3}["']|[“‘„«])/.test(text.slice(at, at + 5))
const isCapitals = (name: string) => /^[A-Z\d_]+$/.test(name)

/** In `name=value` with no spaces, whether a bare word is text. In a call's arguments it is a variable. */
const takesText = ({ name, before }: Label) =>
  isCapitals(name) ||
  /^-|^P(?:assword|wd)$/.test(name) ||
  /[?&;]$/.test(before) ||
  (before === '' && !/^(?:self|this)\./.test(name))

/** Several words and nothing else to the end of the line are an INI file's value, since code has no such form. */
const PLAIN_WORDS = /^(?!.*\b(?:await|new|not|or|and|if|as|yield|the|your)\b)[A-Za-z]+(?: [A-Za-z\d]+)+(?:\r?\n|$)/

function assignmentTie(text: string, label: Label, match: RegExpExecArray): Tie {
  const { gap, sign, space, below } = match.groups ?? {}
  const end = match.index + match[0].length
  if (sign === '=' && !gap && !space && takesText(label)) return 'literal'
  if (sign === '=' && !below && label.before.trim() === '' && PLAIN_WORDS.test(text.slice(end, end + 200)))
    return 'literal'
  // After `API_KEY=`, the next line of a `.env` file is another setting.
  if (sign === '=' && below && !startsQuoted(text, end)) return 'nearby'
  if (below && /^ *[|>]/.test(below)) return 'literal'
  return startsQuoted(text, end) || sign === ':-' ? 'literal' : 'stated'
}

/** The separator in code, a config file or a command line, if one follows the label. */
export function syntaxAfter(text: string, label: Label): Separator | undefined {
  const { name, before } = label
  const found = (pattern: RegExp, tieOf: (match: RegExpExecArray) => Tie | undefined): Separator | undefined => {
    const match = matchAt(pattern, text, label.end)
    const tie = match && tieOf(match)
    return match && tie ? { tie, end: match.index + match[0].length, isProse: false, text: match[0] } : undefined
  }
  const isSettingName = isCapitals(name) || /[._]/.test(name)
  return (
    found(ASSIGNMENT, (match) => assignmentTie(text, label, match)) ??
    found(VALUE_FIELD, () => 'literal') ??
    found(ELEMENT, ({ groups }) =>
      (groups?.attribute ? /(?:key|name)=.$/ : /<(?:\w+:)?$/).test(before) ? 'literal' : undefined,
    ) ??
    found(TYPED_INTO, () => 'literal') ??
    found(NEXT_ARGUMENT, () => (isSettingName && /\( ?\\?["']$/.test(before) ? 'literal' : 'beside')) ??
    found(FIRST_ARGUMENT, () => (/(?:^|\.)(?:set|with)|\.password$/i.test(name) ? 'literal' : 'beside')) ??
    found(SPACE, (match) => {
      if (!/^-|^(?:requirepass|masterauth)$/.test(name) && !(isSettingName && STARTS_DIRECTIVE.test(before)))
        return undefined
      return startsQuoted(text, match.index + match[0].length) ? 'literal' : 'stated'
    })
  )
}

/** What may come before a setting whose value follows a space, as in a Dockerfile's `ENV DB_PASSWORD x`. */
const STARTS_DIRECTIVE = /^\s*$|(?:\bENV|\bset(?:x|env)?(?: -\w+)?|#define) $/

/** "Is", and its like in other languages, at the end of the words between a label and a value. */
const IS = new RegExp(
  '(?:(?:^| )(?:is|was|are|will be|should be|must be|would be|(?:set|changed|reset|updated|rotated|defaults) to|equals|becomes|remains|' +
    `ist|lautet|war|es|era|será|est|c.est|sera|é|è|är|er|on|je|jest|adalah|là|это)|['’]s|[:：=—–→]|->| -|[是为為成は는은])` +
    String.raw`(?: (?:now|still|just|actually|simply|currently|literally|probably|jetzt|ahora|maintenant|agora|nu))?[:,]?\**\s*$`,
  'i',
)
/** Starts words that say which secret is meant: "for the staging database", "we use". */
const SAYS_WHICH =
  /^["'`*]* ?(?:\(|,? ?which$|(?:for|of|on|in|at|to (?:the|my|our)|here|there|i|we|you|für|vom|von|zum|de|del|para|du|pour|do|da|di|per|voor|van|от|для) )/i
const SETS_IT = /\b(?:set|sets|setting|chang|reset|updat|rotat)\w{0,3} (?:\S+ ){0,4}$/i
/** Before a label, these say that its value comes next: "with password x", "user bob and password x". */
const INTRODUCES_VALUE =
  /\b(?:user(?:name)?|login|as|account|email):? (?!and |or |name|with )\S+,? (?:and|with) (?:the )?$|\blogin (?!with |and |or )\S+\s+$|\b(?:with|using) $/i

/** In "the password library is x" and "the password test uses x", the label only qualifies the sentence's subject. */
function qualifiesNoun(between: string): boolean {
  const [, word = ''] = /^ ([a-z]+) /.exec(between) ?? []
  if (word === '' || /^(?:value|string|field|use|itself|given|[a-z]+ed)$/.test(word) || isGrammar(word)) return false
  return isTechnical(word) || / (?:is|was|are) $/.test(between)
}

const PREPOSITION =
  /\b(?:by|on|in|for|to|at|from|of|with|via|see|since|than|into|under|like|as of|the|an?|and|or)\W{1,3}$/i

/** The tie that these words make between a label and the value after them. */
export function tieOfWords(label: Label, between: string, endsSentence: boolean): Tie {
  if (/^[\s"'`*|,]*$/.test(between))
    return label.kind === 'password' && INTRODUCES_VALUE.test(label.before) && /^ +$/.test(between)
      ? 'stated'
      : 'beside'
  if (qualifiesNoun(between) && !/[:=]\s*$/.test(between)) return 'nearby'
  const verb = IS.exec(between) ?? (SETS_IT.test(label.before) ? / to $/.exec(between) : null)
  // In any language, a sentence that tells a password tends to end with it.
  if (!verb) return label.kind === 'password' && endsSentence && !PREPOSITION.test(between) ? 'beside' : 'nearby'
  const which = between.slice(0, verb.index).replace(/(?: (?:is|was|has|have|been|got|now))+$/, '')
  // "On" is Finnish for "is", and in English it introduces a host.
  if (/^ on /.test(verb[0]) && !/^salasana/i.test(label.name)) return 'nearby'
  return /^["'`*\s]*$/.test(which) || SAYS_WHICH.test(which) ? 'stated' : 'beside'
}

const LINE_BREAKS = sticky(NEW_LINES)

/** Where the next line's text starts, if the line ends here. */
export const startOfNextLine = (text: string, at: number): number | undefined =>
  matchAt(LINE_BREAKS, text, at) ? LINE_BREAKS.lastIndex : undefined
