/** Credentials that no label precedes, known by their place in a URL, a header, a command, a call or a sentence. */
import { kindOfName } from './labelled/labels.ts'
import { type Finder, type Finding, finderOf, type Rule, type Verdict } from './rule.ts'
import { asCredential, isAtLeast, isCommitOrUuid, type Shape, shapeOf } from './shapes.ts'

/** For a place where a word of prose or a variable could stand too, as in "Bearer authentication". */
const ifAtLeast =
  (least: Shape) =>
  (value: string): Verdict =>
    isAtLeast(shapeOf(value), least) ? asCredential(value) : 'harmless'

/** For a place that only suggests a secret. */
const perhaps =
  (least: Shape) =>
  (value: string): Verdict =>
    isAtLeast(shapeOf(value), least) && !isCommitOrUuid(value) ? 'doubtful' : 'harmless'

const pattern = (source: string, flags = '') => new RegExp(source, `dg${flags}`)

/** The earlier arguments of the same command, which a backslash may continue on another line. */
const ARGUMENTS = String.raw`(?= )(?:[^\n|;&]|(?<=[\\^\x60]\r?)\n|(?<! )[&;]){0,400}?\s`
/** One argument, without its quotes. */
const ARGUMENT = String.raw`["']?(?<secret>(?<=")[^"\n]{1,256}(?=")|(?<=')[^'\n]{1,256}(?=')|[^\s"'\x60]+)`
const WORD = String.raw`["'\x60]?(?<secret>[^\s"'\x60]{0,100}[^\s"'\x60.,;:)])`

/** Programs that take a password after a short option, or at a fixed place. */
const PASSWORD_OPTIONS: readonly (readonly [programs: string, option: string])[] = [
  [String.raw`(?:mysql|mariadb)[\w-]{0,6}|7za?|unrar|rar`, '-p'],
  [String.raw`sshpass|(?:docker|podman|az|oc|cf|registry|nerdctl|skopeo) login|mongo\w{0,7}|twine upload`, '-p ?'],
  ['redis-cli|valkey-cli', '-a '],
  ['sqlcmd|bcp|isql|zip|unzip|ipmitool|mosquitto_[ps]ub', '-P ?'],
  [String.raw`ldap(?:search|add|modify|delete|whoami)|security add-\w{1,10}-password`, '-w ?'],
  ['ssh-keygen', '-[NP] '],
  ['codecov', '-t '],
  ['snmp-server', 'community '],
  ['snmp-server user', 'auth (?:md5|sha) '],
  ['snmp-server user', String.raw`priv (?:3?des|aes(?: \d{3})?) `],
  ['openssl', '(?:-k |-pass(?:in|out|word)? pass:)'],
  ['smbclient|rpcclient', String.raw`-U ?[^\s%]{1,60}%`],
  ['htpasswd', String.raw`-\w{0,4}b\w{0,4} \S{1,100} \S{1,60} `],
  ['rabbitmqctl', String.raw`(?:add_user|change_password) \S{1,60} `],
  ['sqlplus|expdp|impdp', String.raw`\w{1,40}/(?=[^\s@]{1,100}@)`],
  ['lftp', String.raw`-u [^\s,]{1,60},`],
  ['vault login', String.raw`(?=\S{0,40}\d)(?!\S{0,40}=)`],
  ['net user', String.raw`[\w.-]{1,60} (?![/*])(?<=net user \S{1,60} )`],
  ['net use', String.raw`/user:\S{1,60} (?!/)`],
]

const inCommand = (programs: string, option: string): Rule => ({
  kind: 'password in a command',
  hint: new RegExp(programs),
  pattern: pattern(String.raw`\b(?:${programs})${ARGUMENTS}${option}(?!-)${ARGUMENT}`),
  judge: (value) => (/^\d{2,5}(?::\d{2,5})?$/.test(value) ? 'harmless' : asCredential(value)),
})

const URLS: Rule[] = [
  {
    kind: 'password in a URL',
    hint: /:\/\//,
    pattern:
      /:\/\/[^\s:/?#"'`<>]{0,128}:(?!\d{1,5}[/?#,])(?<secret>[^\s"'`<>/]{1,256}|[^\s"'`<>@]{1,64})@(?=[\w[$<{/])/dg,
    judge: asCredential,
  },
  {
    // A database's address has no path with an @ in it, so the password runs to the last one.
    kind: 'password in a connection string',
    hint: /:\/\//,
    pattern:
      /\b(?:postgres(?:ql)?|mysql|mariadb|mongodb(?:\+srv)?|rediss?|amqps?|mssql):\/\/[^\s:/@]{0,128}:(?!\d{1,5}[/?#,])(?<secret>[^\s"'`<>?,]{1,256})@(?=\w)/dg,
    judge: asCredential,
  },
  {
    kind: 'password in a connection string',
    hint: /@(?:tcp|unix|\()|oracle:/,
    pattern: /(?:\w:(?=[^\s:]{1,128}@(?:tcp\d?|unix)?\()|oracle:\w{1,8}:\w{1,40}\/)(?<secret>[^\s"'`]{1,128})@/dg,
    judge: asCredential,
  },
  {
    kind: 'password in a connection string',
    hint: /@\w(?<=:\S{6,100}\w)/,
    pattern: /(?<![^\s"'`=(])(?!mailto|npm:)[\w.-]{1,40}:(?<secret>[^\s"'`/:]{5,100})@(?!sha\d)[\w.-]{2}/dg,
    judge: perhaps('mixed'),
  },
  {
    kind: 'password in a .pgpass line',
    hint: /:(?:\d{4,5}|\*):/,
    pattern: /(?<!\S)[\w.*-]{1,100}:(?:[56]\d{3}|\*):[a-z_*][\w-]{0,40}:[\w.-]{1,40}:(?<secret>\S+)/dg,
    judge: perhaps('word'),
  },
  {
    kind: 'token in a URL',
    hint: /:\/\//,
    pattern: /:\/\/(?<secret>[\w-]{20,256})(?::(?:x-oauth-basic)?)?@/dg,
    judge: ifAtLeast('random'),
  },
  {
    kind: 'token in a URL',
    hint: /[?&]\w[\w-]{0,20}=/,
    pattern:
      /[?&](?:key|sig|signature|code|appid|x-(?:amz|goog)-(?:signature|credential))=(?<secret>[\w%.+/=~-]{16,})/dgi,
    judge: ifAtLeast('mixed'),
  },
]

const HEADERS: Rule[] = [
  {
    kind: 'authorization header',
    hint: /Basic /,
    pattern: /\bBasic (?<secret>[A-Za-z\d+/]{8,}={0,2})/dg,
    judge: (value) =>
      /^[ -9;-~]+:[ -~]+$/.test(Buffer.from(value, 'base64').toString('latin1')) ? 'secret' : 'harmless',
  },
  {
    kind: 'authorization header',
    hint: /authorization/i,
    pattern:
      /authorization[\\"'\]]{0,3} {0,4}(?:=>|[:=, ])\s{0,20}[\\"'`]{0,2}(?<scheme>(?:bearer|basic|token|bot|digest|negotiate|ntlm|ssws|oauth|api-?key|key)\s{1,20})?(?<secret>[\w.+/=~:|!@#-]{3,}[\w+/=~!-])/dgi,
    judge: (value, { scheme }) => {
      const isBase64 = scheme !== undefined && /^[A-Za-z]+[a-z][A-Z]{2}/.test(value)
      return isBase64 ? asCredential(value) : ifAtLeast(scheme ? 'word' : 'scrambled')(value)
    },
  },
  {
    kind: 'bearer token',
    hint: /bearer /i,
    pattern: /\bbearer (?<secret>[\w.+/=~-]{7,}[\w+/=~-])/dgi,
    judge: ifAtLeast('mixed'),
  },
]

const COMMANDS: Rule[] = [
  {
    kind: 'password in a command',
    hint: / -[pP] /,
    pattern: pattern(String.raw` (?:-[uU]|--user(?:name)?) \S{1,60} -[pP] ${ARGUMENT}`),
    judge: perhaps('mixed'),
  },
  {
    kind: 'password in a command',
    hint: /u(?<=\s-[a-zA-Z]{0,3}u)|-a |--(?:proxy-)?user|--auth/,
    pattern: pattern(
      String.raw`(?:\b(?:curl|wget|https?|xh)${ARGUMENTS}(?:-[a-zA-Z]{0,3}u ?|-a )|(?:^|\n)[ \t]{0,20}-u |--(?:(?:proxy-)?user|auth)[ =])["']?(?!\$\(|\d{1,5}:\d)[^\s:"']{1,100}:(?<secret>(?<="[^\s:"]{1,100}:)[^"\n]{1,100}(?=")|(?<='[^\s:']{1,100}:)[^'\n]{1,100}(?=')|[^\s"'\x60]+)`,
    ),
    judge: asCredential,
  },
  {
    kind: 'password in a command',
    hint: /sudo -S|-stdin|chpasswd|--with-token|secret (?:put|set|create)/,
    pattern: pattern(
      String.raw`\b(?:echo|printf)(?: -n| ["']%s["'])? (?=[^\n|]{1,260}\|[^\n|]{0,200}?(?:sudo -S|-stdin|chpasswd|--with-token|secret (?:put|set|create)))${ARGUMENT}`,
    ),
    judge: asCredential,
  },
  {
    kind: 'password in a command',
    hint: /SecureString/i,
    pattern: pattern(`ConvertTo-SecureString (?:-String |-AsPlainText |-Force ){0,3}(?=["'])${ARGUMENT}`, 'i'),
    judge: asCredential,
  },
  {
    kind: 'password in SQL',
    hint: /identified/i,
    pattern: pattern(
      String.raw`\bidentified (?:with \w{1,40} )?by\s{1,20}(?=["']|\S{1,100};)["']?(?<secret>[^"';\n]{1,256})`,
      'i',
    ),
    judge: asCredential,
  },
]

const LOGIN =
  'log(?:ged|ging)?[ -]?in|sign(?:ed)?[ -]?in|logon|credentials?|creds|account|basic auth|user ?(?:name)?[/:]pass(?:word)?|zugang(?:sdaten)?|credencia(?:les|is)|identifiants|логин|账号'

const SECRET_NOUN = 'pass(?:wor[dt]|phrase)|api key|token|secret|contraseña|senha|mot de passe'
/** What follows a value that comes before its label, as in "hunter2 is the admin password". */
const NAMED_AFTER = String.raw` (?:is|as|for|ist|als|es|como|est|comme) (?:(?:the|my|our|your|its|das|la|le) (?:\w{1,20} ){0,2})?(?:${SECRET_NOUN})`

const LOGINS: Rule[] = [
  {
    kind: 'assigned secret',
    hint: /value["']? ?[:=]/,
    pattern:
      /value["']? ?[:=] ?["']?(?<secret>[^\s"',]{1,200})["']?(?:, ?| |\r?\n[ \t]{1,40})["']?(?:name|key)["']? ?[:=] ?["']?(?<name>[\w.-]{1,60})/dg,
    judge: (value, { name = '' }) =>
      /^(?:password|credential)$/.test(kindOfName(name) ?? '') ? perhaps('word')(value) : 'harmless',
  },
  {
    kind: 'secret in a call',
    hint: /jwt\.|hmac/i,
    pattern:
      /(?:jwt\.(?:sign|verify|encode|decode)\((?:\{[^\n]{0,200}?\}|[\w.]{1,40}), ?|createHmac\(["']\w{1,10}["'], ?|hmac\.new\(b)["'](?<secret>[^"'\n]{1,200})["']/dgi,
    judge: asCredential,
  },
  {
    kind: 'password in a call',
    hint: /btoa|64/,
    pattern:
      /(?:(?:btoa|(?:b|base)64_?encode)\(b?["']|echo -n ["']?(?=[^\n|]{1,200}\| ?base64))[\w.@-]{1,60}:(?<secret>[^\s"']+)/dg,
    judge: asCredential,
  },
  {
    kind: 'password in a call',
    hint: /,\s{0,20}["']/,
    pattern:
      /(?:basic_?auth|credentials?|\.login|\bauth ?=) ?\(["'][^"'\n]{1,200}["'],\s{0,20}["'](?<secret>[^"'\n]{1,200})["']\)/dgi,
    judge: (value) => (asCredential(value) === 'harmless' || /^pass(?:word)?$/i.test(value) ? 'harmless' : 'doubtful'),
  },
  {
    kind: 'password in a call',
    hint: /,\s{0,20}["']/,
    pattern:
      /(?:auth\w{0,12}|credentials?|creds|login|signin|connect(?:ion)?|PDO|WiFi\.begin)(?: ?[=:] ?[([]|\()\s{0,20}(?:(?:["'][^"'\n]{0,200}["']|[\w.$]{1,40}),\s{0,20}){1,2}["'](?<secret>[^"'\n]{1,200})["']/dgi,
    judge: perhaps('word'),
  },
  {
    kind: 'password in a call',
    hint: /NetworkCredential/,
    pattern: /NetworkCredential\(["'][^"'\n]{1,200}["'],\s{0,20}["'](?<secret>[^"'\n]{1,200})["']/dg,
    judge: asCredential,
  },
  {
    kind: 'password after a user name',
    hint: new RegExp(LOGIN, 'i'),
    pattern: pattern(
      String.raw`(?:${LOGIN})(?=(?:[^\n.]{0,40}?[\s"'\x60(])(?<=(?:[:=—(-]|\b(?:is|are|with|as|use|using|try|sind|son|sont)|${LOGIN})\W{0,3})[\w.@+-]{2,60}["'\x60]?(?::|\/| \/ )(?!\/)${WORD})`,
      'i',
    ),
    judge: perhaps('mixed'),
  },
  {
    kind: 'password after a user name',
    hint: /in (?:as|with) /i,
    pattern: pattern(String.raw`\b(?:log|sign)\w{0,4} ?in (?:as|with) \S{1,60} (?:with|and|using) ${WORD}`, 'i'),
    judge: perhaps('mixed'),
  },
  {
    kind: 'secret in prose',
    hint: new RegExp(`(?:${SECRET_NOUN})(?<=${NAMED_AFTER})`, 'i'),
    pattern: pattern(
      String.raw`(?<![^\s"'\x60])(?<secret>[^\s"'\x60]{5,100})["'\x60]?${NAMED_AFTER}(?![\w-]| (?:hash|field|manager|reset|count|limit))`,
      'i',
    ),
    judge: perhaps('mixed'),
  },
]

const COOKIES = /(?:\bcookies?["']?\]? {0,2}[:=,] {0,4}|--cookie[ =]| -b )["'`]?(?<pairs>[\w.-]{1,64}=[^\n"'`]*)/dgi
const COOKIE = /(?<=^|; ?)(?<name>[\w.-]{1,64})=(?<value>[^\s;]+)/dg
const SESSION_COOKIE = /sess|sid$|auth|token|jwt|csrf|xsrf|remember|login|secret/i

/** Each cookie is judged alone, so that `lang=en` stays and hides nothing after it. */
const cookies: Finder = (text) =>
  [...text.matchAll(COOKIES)].flatMap((header) => {
    const [offset = 0] = header.indices?.groups?.pairs ?? []
    return [...(header.groups?.pairs ?? '').matchAll(COOKIE)].flatMap(({ groups, indices }): Finding[] => {
      const [start = 0, end = 0] = indices?.groups?.value ?? []
      const least = SESSION_COOKIE.test(groups?.name ?? '') ? 'word' : 'scrambled'
      const isSecret =
        !/^(?:expires|domain|path)$/i.test(groups?.name ?? '') && isAtLeast(shapeOf(groups?.value ?? ''), least)
      return isSecret ? [{ kind: 'cookie', start: offset + start, end: offset + end, doubtful: true }] : []
    })
  })

const byRule = finderOf([...URLS, ...HEADERS, ...COMMANDS, ...LOGINS])

const byProgram = finderOf(PASSWORD_OPTIONS.map(([programs, option]) => inCommand(programs, option)))
const ANY_PROGRAM = new RegExp(String.raw`\b(?:${PASSWORD_OPTIONS.map(([programs]) => programs).join('|')}) `)

export const placedSecrets: Finder = (text) => [
  ...byRule(text),
  ...(ANY_PROGRAM.test(text) ? byProgram(text) : []),
  ...(/ookie| -b /i.test(text) ? cookies(text) : []),
]
