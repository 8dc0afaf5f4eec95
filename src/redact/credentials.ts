import { finderOf, type Verdict } from './rule.ts'
import { asCredential, isPlaceholder, isReference, looksChosen, looksRandom } from './values.ts'

const asArgument = (value: string): Verdict => (isReference(value) ? 'harmless' : asCredential(value))

/** Where a word of prose could stand too, as in "Bearer authentication" and "the --token flag". */
const unlessWord = (value: string): Verdict =>
  looksChosen(value) || /^(?=.{16})[a-z]{0,40}[A-Z]|=$|^[a-z]{20}/.test(value) ? asArgument(value) : 'harmless'

/** Credentials known by their place: in a URL, a header or a command line. */
export const credentials = finderOf([
  {
    kind: 'password in a URL',
    hint: /:\/\//,
    pattern:
      /:\/\/[^\s:/?#"'`<>]{0,128}:(?!\d{1,5}[/?#,])(?<secret>[^\s"'`<>/]{1,256}|[^\s"'`<>@]{1,64})@(?=[\w[$<{])/dg,
    judge: asCredential,
  },
  {
    kind: 'token in a URL',
    hint: /:\/\//,
    pattern: /:\/\/(?<secret>[\w-]{20,256})@/dg,
    judge: (value) => (looksRandom(value) ? 'secret' : 'harmless'),
  },
  {
    kind: 'token in a URL',
    hint: /[?&]/,
    pattern:
      /[?&](?:key|sig|signature|code|auth|jwt|x-(?:amz|goog)-(?:signature|credential))=(?<secret>[\w%.+/=~-]{16,})/dgi,
    judge: unlessWord,
  },
  {
    kind: 'authorization header',
    hint: /authorization/i,
    pattern:
      /\bauthorization[\\"'\]]{0,3} {0,4}[:=,] {0,4}[\\"'`]{0,2}(?<scheme>(?:bearer|basic|token|bot|digest|negotiate|api-?key|key) {1,4})?(?<secret>[\w.+/=~-]{4,})/dgi,
    judge: (value, { scheme }) =>
      (scheme ? /^[a-z]{1,14}\.?$/.test(value) : !looksChosen(value)) ? 'harmless' : asArgument(value),
  },
  { kind: 'bearer token', hint: /bearer /i, pattern: /\bbearer (?<secret>[\w.+/=~-]{8,})/dgi, judge: unlessWord },
  {
    kind: 'cookie',
    hint: /cookie:/i,
    pattern: /\bcookie: {0,4}(?<secret>[\w.-]{1,64}=[^\s"'`;]{6,2000}(?:; ?[\w.-]{1,64}=[^\s"'`;]{1,2000}){0,30})/dgi,
    judge: (value) => (isPlaceholder(value.slice(value.indexOf('=') + 1)) ? 'harmless' : 'doubtful'),
  },
  {
    kind: 'password in a command',
    hint: /--/,
    pattern:
      /--(?:[a-z]{1,20}-){0,3}(?:password|passwd|pass|passphrase|token|secret|api-?key|(?:access|secret|auth)-key|requirepass) {1,4}(?:(?<quote>["'])|(?![-"']))(?<secret>(?<=")[^"\n]{1,256}|(?<=')[^'\n]{1,256}|[^\s"'`]+)/dg,
    judge: (value, { quote }) => {
      if (quote || looksChosen(value)) return asArgument(value)
      const prose = /^(?:flags?|options?|arg\w{0,7}|param\w{0,6}|value|\w{1,4}|instead|which|should)\W?$/.test(value)
      return prose || /^[A-Z]+$/.test(value) || asArgument(value) === 'harmless' ? 'harmless' : 'doubtful'
    },
  },
  {
    kind: 'password in a command',
    hint: /curl|wget|http/,
    pattern:
      /\b(?:curl|wget|https?) [^\n]{0,200}?(?<= )(?:-u ?|-a |--(?:proxy-)?user[ =])["']?[^\s:"']{1,100}:(?<secret>[^\s"'`]+)/dg,
    judge: asArgument,
  },
  {
    kind: 'password in a command',
    hint: / -[pa]/,
    pattern:
      /\b(?:(?:mysql|mariadb)\w{0,6}(?= )[^\n|;&]{0,200}? -p|(?:sshpass|(?:docker|podman|az|oc|helm registry) login|mongo\w{0,7})(?= )[^\n|;&]{0,200}? -p ?|redis-cli[^\n|;&]{0,200}? -a )["']?(?<secret>[^\s"'`]+)/dg,
    judge: asArgument,
  },
  {
    kind: 'password in SQL',
    hint: /identified|password '/i,
    pattern: /\b(?:identified (?:with \w{1,40} )?by|(?:with|encrypted|login) password) '(?<secret>[^'\n]{1,256})'/dgi,
    judge: asCredential,
  },
  {
    kind: 'password in XML',
    hint: /<\//,
    pattern: /<\w{0,20}(?:password|passphrase|secret|token|api_?key)>(?<secret>[^<\s]{1,256})<\//dgi,
    judge: asCredential,
  },
])
