/** Step 1: the names and words that announce a secret. */
import { matchesIn } from '../rule.ts'
import { wordSet } from '../words.ts'

/** How surely a label means a secret. */
export type LabelKind =
  | 'password' // A person chose the value, so it may be any word.
  | 'credential' // `api_key`, `client_secret`, `GITHUB_TOKEN`
  | 'token' // Often a secret, but lexers and models have tokens too.
  | 'key' // Seldom a secret: maps, caches and keyboards have keys.
  | 'pin' // A secret only if the value is a few digits.

export interface Label {
  kind: LabelKind
  /** The whole name around the secret's word, such as `spring.datasource.password` or `--db-pass`. */
  name: string
  start: number
  end: number
  /** What comes before it on its line, up to a limit. */
  before: string
}

const FOREIGN_PASSWORD =
  'passw[oö]rt(?:er)?|kennwort|contrase[ñn]a|clave(?= ?:)|senha|palavra-passe|mot de passe|mdp|wachtwoord|has[łl][oa]|heslo|l[öo]senord|adgangskode|passord|salasana|jelsz[óo]|[şs]ifre(?:si|m|niz)?|parol[aă](?:sı)?|kata sandi|mật khẩu|парол[ьяеи]м?|κωδικός|סיסמ[הת]|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน|密[码碼]|口令|パスワード|비밀번호|비번|암호'
const FOREIGN_TOKEN =
  'schl[üu]ssel|geheimnis|zugangsdaten|clave|llave|secreto|cl[ée]f? (?:d.)?(?:api|acc[èe]s|secr[èe]te)|clé|jeton|chave|segredo|chiave|sleutel|klucz|nyckel|anahtar[ıi]?|ключ|токен|секрет|密[钥鑰]|秘钥|金鑰|令牌|トークン|キー|シークレット|토큰|키'
const FOREIGN_PIN = 'пин(?:-код)?|暗証番号|验证码'

/** Before `code`, these make it a secret. */
const CODE_OWNERS =
  'access|recovery|backup|verification|security|2fa|mfa|otp|pin|door|unlock|activation|auth|authorization'

/** A quick search for the stems. `kindOf` then looks at the whole name, and passes over "bypass" and "keyboard". */
const STEM = new RegExp(
  `(?<password>${FOREIGN_PASSWORD}|(?:seed|recovery)[ _-]?phrase|mnemonic)|(?<token>${FOREIGN_TOKEN}|sonar\\.login)|(?<pin>${FOREIGN_PIN})|` +
    'pass|pw|p/w\\b|ps[kw]|secret|token|key|cred|auth|salt|pepper|bearer|jwt|cookie|sess(?:ion)?id|\\.sid|\\bpat\\b|_pat\\b|pin\\b|otp|cv[vc]|' +
    `code(?<=(?:${CODE_OWNERS})[ _-]?code)`,
  'gi',
)

const PASSWORD_WORD =
  /(?:pass(?:word|wd|phrase|code)|(?:db|ssh|store|key|require|admin|root|user|smtp|ftp|mail|sql|bind)(?:pass|pwd?))$|^(?:pwd?|psk|pword|pswd?|masterauth)$/
const CREDENTIAL_WORD = /secret$|(?:api|access|secret|private|auth|app|license|master)(?:key|token)$/
const TOKEN_WORD = /token$|^(?:credentials?|creds|auth|salt|pepper|bearer|jwt|cookie|pat|j?sessionid|phpsessid|sid)$/
const KEY_WORD = /^(?:keys?|tokens|secrets)$/
const PIN_WORD = /^(?:pin|t?otp|cv[vc]|pincode)$/

/** Before `key` or `token`, these make it a credential. */
const CREDENTIAL_OWNERS = wordSet(`
  api access secret private auth signing encryption decryption master license licence account client app application service role admin
  deploy subscription session hmac jwt refresh bearer bot oauth personal github gh gitlab npm slack vault webhook consumer shared
  preshared wifi wpa product activation recovery
`)
/** Before a secret's word, these say that the value is no secret. */
const HARMLESS_OWNERS = wordSet(`
  public publishable pub cache sort primary foreign partition idempotency dedupe translation max min num page next continuation
  cancel cancellation design color colour theme eos bos pad unk first second render multi single has is show hide forgot needs unexpected
`)
/** After a secret's word, these say that the value only describes the secret. */
const DESCRIPTIONS = wordSet(`
  id ids url uri endpoint path file dir name names sha arn ref type prefix header length len min max size count limit ttl timeout
  expiry expires expiration age policy pattern regex field label hint placeholder error message text title description enabled
  required algorithm alg method mode provider env var version format usage budget stdin command fingerprint issuer audience domain
`)
/** After a secret's word, these only say which one it is. */
const VARIANTS = wordSet(`
  base value prod production dev staging stage live test qa old new hex b base64 plain raw confirm confirmation admin root db data
`)

const FOREIGN_KINDS = ['password', 'token', 'pin'] as const
const LONGEST_NAME = 60
const LOOK_BEHIND = 80
const NAME_CHARACTER = /[\w.-]/
const REST_OF_NAME = /(?:[\w-]|\.(?=\w)){0,60}/y
const LETTER = /[a-zà-ɏа-я]/i
const ENDING = /^[a-zà-ɏа-я]{0,30}/i

const wordsOf = (name: string) => (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase())

/** "Pass" is a verb in a sentence, and a test runner's verdict in capitals. Elsewhere it is short for "password". */
function kindOfPass(name: string, before: string, next: string): LabelKind | undefined {
  if (name === 'PASS' && !/^ ?=/.test(next)) return undefined
  const isInSentence = /^pass$/i.test(name) && /[a-z] $/i.test(before) && !/^ ?=/.test(next)
  return isInSentence && !/\b(?:user|login|(?:the|my|db|admin|root|wifi) $)/i.test(before) ? 'key' : 'password'
}

function kindOfWord(word: string, owner: string, name: string): LabelKind | undefined {
  if (PASSWORD_WORD.test(word)) return 'password'
  if (word === 'passwords') return 'token'
  if (PIN_WORD.test(word)) return 'pin'
  if (/^codes?$/.test(word)) return new RegExp(`^(?:${CODE_OWNERS}|fa)$`).test(owner) ? 'pin' : undefined
  if (CREDENTIAL_WORD.test(word)) return 'credential'
  if (/^(?:key|token)$/.test(word) && CREDENTIAL_OWNERS.has(owner)) return 'credential'
  if (word === 'token' && /^[A-Z\d_]+_TOKEN/.test(name)) return 'credential'
  if (word === 'key' && /^[A-Z\d_]+_KEY/.test(name)) return 'token'
  if (TOKEN_WORD.test(word)) return 'token'
  return KEY_WORD.test(word) ? 'key' : undefined
}

/** The last secret's word in a name decides, together with the word before it and those after it. */
function kindOf(name: string, before: string, next: string): LabelKind | undefined {
  if (/^p\/w$/i.test(name)) return 'password'
  if (next.startsWith('}') && /\$?\{$/.test(before)) return undefined // A template's variable.
  if (next.startsWith('/')) return undefined // A folder.
  const words = wordsOf(name)
  for (let index = words.length - 1; index >= 0; index--) {
    const word = words[index] ?? ''
    const owner = words[index - 1] ?? /([a-z]{1,15}) $/i.exec(before.slice(-16))?.[1]?.toLowerCase() ?? ''
    const kind = word === 'pass' ? kindOfPass(name, before, next) : kindOfWord(word, owner, name)
    if (!kind) continue
    const after = words.slice(index + 1)
    // In a sentence, "my first password" is still a password.
    if (HARMLESS_OWNERS.has(owner) && (index > 0 || kind !== 'password' || word === 'pass')) return undefined
    if (after.some((later) => DESCRIPTIONS.has(later) || later === 'at')) return undefined
    const nextWord = /^ ([a-z]+)/i.exec(next)?.[1]?.toLowerCase() ?? ''
    if ((kind === 'key' || kind === 'token') && DESCRIPTIONS.has(nextWord)) return undefined
    if (after.every((later) => VARIANTS.has(later))) return kind
    return kind === 'password' || kind === 'credential' ? 'token' : 'key'
  }
  return undefined
}

/** The kind of label that a whole name is, such as the heading of a column. */
export const kindOfName = (name: string): LabelKind | undefined =>
  [...labelsIn(name)].find(({ end }) => end === name.length)?.kind

/** A foreign word may be inflected, or end a compound. A short one must start its word: "enclave" holds no "clave". */
function foreignLabel(
  text: string,
  stem: RegExpExecArray,
  kind: LabelKind,
): { kind: LabelKind | undefined; end: number } {
  const stemEnd = stem.index + stem[0].length
  // From Thai on, these scripts put no space between a label and its value.
  if (stem[0] >= '\u0e00') return { kind, end: stemEnd }
  const end = stemEnd + (ENDING.exec(text.slice(stemEnd, stemEnd + 30))?.[0].length ?? 0)
  const isShort = stem[0].length < 7
  if (isShort && (LETTER.test(text.charAt(stem.index - 1)) || end - stemEnd > 2))
    return { kind: undefined, end: stemEnd }
  const startsCompound = end - stemEnd > 3 || /^[-_]\w/.test(text.slice(end, end + 2))
  return { kind: startsCompound ? 'token' : kind, end: startsCompound ? endOfName(text, end) : end }
}

function endOfName(text: string, from: number): number {
  REST_OF_NAME.lastIndex = from
  REST_OF_NAME.test(text)
  return REST_OF_NAME.lastIndex
}

export function* labelsIn(text: string): Generator<Label> {
  let readTo = 0
  for (const stem of matchesIn(text, STEM)) {
    if (stem.index < readTo) continue
    let start = stem.index
    while (start > stem.index - LONGEST_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) start--
    const earlier = text.slice(Math.max(start - LOOK_BEHIND, 0), start)
    const before = earlier.slice(earlier.lastIndexOf('\n') + 1)
    const foreignKind = FOREIGN_KINDS.find((kind) => stem.groups?.[kind])
    const foreign = foreignKind && foreignLabel(text, stem, foreignKind)
    const end = foreign?.end ?? endOfName(text, stem.index + stem[0].length)
    const name = text.slice(start, end)
    const kind = foreign ? foreign.kind : kindOf(name, before, text.slice(end, end + 16))
    readTo = end
    if (kind) yield { kind, name, start, end, before }
  }
}
