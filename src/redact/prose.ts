import { finderOf, type Rule, type Verdict } from './rule.ts'
import { isCommitOrUuid, isPlaceholder, isReference, looksChosen, looksRandom } from './values.ts'

const PASSWORD = 'pass(?:word|wd|phrase|code)|pwd?|pin|passwort|contraseña|senha|mot de passe'
const NOUN = `(?<![a-z])(?<noun>${PASSWORD}|secret|token|credentials?|creds|(?:api|access|secret|private|license|signing)[ _-]?key|key)`
const OWNER = '(?: (?:for|of|to|on|in) [^\\s]{1,60}(?: [^\\s]{1,30}){0,3}?| (?:I|we|you) use| here| there)?'
const LINK =
  "(?<link>(?: (?:is|was|are|ist|es|est|é|will be|should be|(?:is |was |has been )?(?:set|changed|reset) to|to)|'s)(?: now| still| just| actually)?:?)"
/** A quoted phrase, or a word without the punctuation that ends its sentence. */
const VALUE =
  '(?<quote>["\'`“‘]|\\*\\*)?(?<secret>(?<=["\'`“‘])[^"\'`”’\\n]{1,200}(?=["\'`”’])|[^\\s"\'`]{0,500}[^\\s"\'`.,;:)*?])(?=(?<stop>[.,;)]?(?:\\s{0,4}$|\\r?\\n)|[.,;)]\\s| (?:and|but|so|if|for) )?)'

/** What can be said of a password without giving it away. */
const PREDICATE =
  /^(?:\w{1,20}(?:ed|ing|ly|[ai]ble|ive|ory|less|ful|ous|al|ent|ant)|(?:in|un)?(?:correct|valid|secure|safe|set|known|necessary|clear)|wrong|right|empty|blank|weak|strong|short|long|fine|ok|okay|good|bad|not|now|still|there|here|gone|hidden|shown|given|kept|lost|read|reset|same|old|new|stale|public|private|secret|plain|plaintext|random|unique|simple|complex|ready|done|out|it|this|that|what|them|too|use|log|login|change|expire|match|work|be|continue|proceed|connect|disk|\w{1,12}-(?:only|sensitive|based))$/i

const isPassword = (noun: string) => new RegExp(`^(?:${PASSWORD})$`, 'i').test(noun)

function judge(value: string, { noun = '', link, quote, stop }: Partial<Record<string, string>>): Verdict {
  if (
    isPlaceholder(value) ||
    (isReference(value) && !/\d/.test(value)) ||
    /^[\w.-]{1,80}\/[\w./-]{1,200}\.\w{1,5}$|^--/.test(value)
  )
    return 'harmless'
  if (/^pin$/i.test(noun)) return link && /^\d{4,8}$/.test(value) ? 'doubtful' : 'harmless'
  if (/^key$/i.test(noun)) return looksRandom(value) && !isCommitOrUuid(value) ? 'doubtful' : 'harmless'
  if (looksRandom(value)) return link || !isCommitOrUuid(value) ? 'secret' : 'harmless'
  const chosen = looksChosen(value) && !/^\d{1,4}\W?[a-z]{0,8}$|^#\d+$|\(\)$/.test(value)
  if (!isPassword(noun)) return chosen && (link || /key/i.test(noun)) && !/\s/.test(value) ? 'doubtful' : 'harmless'
  if (chosen) return link || !isCommitOrUuid(value) ? 'doubtful' : 'harmless'
  if (quote && quote !== '**') return link || quote !== '`' ? 'doubtful' : 'harmless'
  return link && stop !== undefined && value.length > 3 && !PREDICATE.test(value) ? 'doubtful' : 'harmless'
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
  rule(
    / (?:is|as) (?:the|my|our|your|its) /i,
    `(?<![^\\s"'\`])(?<secret>[^\\s"'\`]{5,100})["'\`]? (?:is|as) (?:the|my|our|your|its) (?:\\w{1,20} )?(?:password|passphrase|api key)(?![\\w-]| (?:hash|field|manager))`,
    (value) => (looksChosen(value) && !isPlaceholder(value) && !isReference(value) ? 'doubtful' : 'harmless'),
  ),
  rule(
    /密|パスワード|비밀번호|пароль/i,
    '(?:密码|密碼|密钥|パスワード|비밀번호|пароль) ?(?:[是为為はは는:：—-]{1,2} ?)?["「]?(?<secret>[!#-~]{5,})',
    (value) => (looksChosen(value) && !isPlaceholder(value) ? 'doubtful' : 'harmless'),
  ),
])
