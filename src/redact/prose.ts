import { finderOf, type Rule, type Verdict } from './rule.ts'
import { isCommitOrUuid, isPlaceholder, isReference, looksChosen, looksRandom } from './values.ts'

const PASSWORD = 'pass(?:words?|wd|phrase|code)|pwd?|pin|passwort|contraseña|senha|mot de passe'
const NOUN = `(?<![a-z])(?<noun>${PASSWORD}|secret|token|credentials?|creds|(?:api|access|secret|private|license|signing)[ _-]?key|key)`
const OWNER = '(?: (?:for|of|to|on|in) [^\\s]{1,60}(?: [^\\s]{1,30}){0,3}?| (?:I|we|you) use| here| there)?'
const LINK =
  "(?<link>(?: (?:is|was|are|ist|es|est|é|will be|should be|(?:is |was |has been )?(?:set|changed|reset) to|to)|'s)(?: now| still| just| actually)?:?)"
/** A quoted phrase, or a word without the punctuation that ends its sentence. */
const VALUE =
  '(?<quote>["\'`“‘]|\\*\\*)?(?<secret>(?<=["\'`“‘])[^"\'`”’\\n]{1,200}(?=["\'`”’])|[^\\s"\'`]{0,500}[^\\s"\'`.,;:)*?])(?=(?:(?<stop>[.,;)]?(?:\\s{0,4}$|\\r?\\n)|[.,;)]\\s| (?:and|but|so|if|for) )|))'

/** What can be said of a password without giving it away. */
const PREDICATE =
  /^(?:[\w-]{1,20}(?:ed|ing|ly|[ai]ble|ive|ory|less|ful|ous|al|ent|ant)|(?:in|un)?(?:correct|valid|secure|safe|set|known|necessary|clear)|wrong|right|empty|blank|weak|strong|short|long|fine|ok|okay|good|bad|not|now|still|there|here|gone|hidden|shown|given|kept|lost|read|reset|same|old|new|stale|public|private|secret|plain|plaintext|random|unique|simple|complex|ready|done|out|it|this|that|what|them|too|use|log|login|change|expire|match|work|be|continue|proceed|sent|written|taken|held|built|made|left|found|never|always|also|very|already|often|either|neither|longer|shorter|less|more|part|from|under|over|inside|within|with|without|like|some\w{0,5}|whatever|where|when|only|just|null|opaque|sensitive|static|dynamic|per-\w{1,20}|your|their|used|meant|once|then|both|each|about|because|below|above|connect|disk|\w{1,12}-(?:only|sensitive|based))$/i

const NAMES_PASSWORD = new RegExp(`^(?:${PASSWORD})$`, 'i')
const FILE_FLAG_OR_TEMPLATE = /^[\w.-]{1,80}\/[\w./-]{1,200}\.\w{1,5}$|^--|\$\{/

const isChosen = (value: string) => looksChosen(value) && !/^\d{1,4}\W?[a-z]{0,8}$|^#\d+$|\(\)$/.test(value)
const ifChosen = (value: string): Verdict =>
  isChosen(value) && !isPlaceholder(value) && !isReference(value) ? 'doubtful' : 'harmless'

function judge(value: string, { noun = '', link, quote, stop }: Partial<Record<string, string>>): Verdict {
  if (isPlaceholder(value) || (isReference(value) && !/\d/.test(value)) || FILE_FLAG_OR_TEMPLATE.test(value))
    return 'harmless'
  if (/^pin$/i.test(noun)) return link && /^\d{4,8}$/.test(value) ? 'doubtful' : 'harmless'
  if (/^key$/i.test(noun)) return looksRandom(value) && !isCommitOrUuid(value) ? 'doubtful' : 'harmless'
  if (looksRandom(value)) return link || !isCommitOrUuid(value) ? 'secret' : 'harmless'
  // "Is" may be followed by more of the sentence. After "to", only a word that ends it can be a value.
  const isTold = link !== undefined && (stop !== undefined || !link.endsWith(' to')) && !PREDICATE.test(value)
  if (!NAMES_PASSWORD.test(noun)) {
    const isValue = isChosen(value)
      ? link || /key/i.test(noun)
      : isTold && stop !== undefined && quote !== '`' && value.length >= 8
    return isValue && !/\s/.test(value) ? 'doubtful' : 'harmless'
  }
  if (isChosen(value)) return link || !isCommitOrUuid(value) ? 'doubtful' : 'harmless'
  if (quote && quote !== '**') return link || quote !== '`' ? 'doubtful' : 'harmless'
  return isTold && value.length > 3 ? 'doubtful' : 'harmless'
}

const rule = (hint: RegExp, source: string, verdict: Rule['judge'] = judge): Rule => ({
  kind: 'secret in prose',
  hint,
  pattern: new RegExp(source, 'dgi'),
  judge: verdict,
})

const NOUNS = /pass|pw|pin|secret|token|cred|key|senha|contraseña/i

/** "The password is hunter2", and other ways of telling one. Values are looked ahead at, so a harmless one hides nothing. */
export const spokenSecrets = finderOf([
  rule(NOUNS, `${NOUN}(?=(?:${OWNER}${LINK})? {1,4}${VALUE})`),
  rule(NOUNS, `${NOUN}(?= (?:for|of|to|on) [^\\s:]{1,60}(?: [^\\s:]{1,30}){0,3}(?<link>:) {1,4}${VALUE})`),
  rule(/password/i, `password(?=(?:,|(?: [a-z]{1,12}){1,6}? (?:is|was)) ${VALUE})`, ifChosen),
  rule(/passphrase is/i, 'passphrase is (?<secret>[a-z]{2,20}(?: [a-z]{2,20}){2,11})(?=[.,;\\n]|$)', (words) =>
    words.split(' ').some((word) => PREDICATE.test(word) && word !== 'correct') ? 'harmless' : 'doubtful',
  ),
  rule(/ \/ /, `(?:login|credentials|creds)(?::| is| are| with) \\S{1,60} / (?=${VALUE})`, ifChosen),
  rule(
    / (?:is|as) (?:the|my|our|your|its) /i,
    `(?<![^\\s"'\`])(?<secret>[^\\s"'\`]{5,100})["'\`]? (?:is|as) (?:the|my|our|your|its) (?:\\w{1,20} )?(?:password|passphrase|api key)(?![\\w-]| (?:hash|field|manager))`,
    ifChosen,
  ),
  rule(
    /密|パスワード|비밀번호|пароль/i,
    '(?:密码|密碼|密钥|パスワード|비밀번호|пароль) ?(?:[是为為はは는:：—-]{1,2} ?)?["「]?(?<secret>[!#-~]{5,})',
    ifChosen,
  ),
])
