import { judgeAssignment } from './names.ts'
import type { Finder, Finding } from './rule.ts'

/** A secret's word, the rest of its name, and the sign that gives it a value. A type may stand between them. */
const LABEL =
  /(?:pass|pwd?|secret|token|key|credential|auth|salt|dsn)[\w.-]{0,40}(?:\\?["'`]\]?|\*\*)?(?:: {0,2}&?(?:str|string|String)(?= {0,2}=))?(?<sign>[ \t]{0,20}(?:[=!]==?(?= ?["'])|:=|=>|[:=：](?![:=]))(?:\*\*(?= ))?[ \t]{0,20})/gi
const VALUE = /[bfr]?(?<quote>\\?["'`])(?<quoted>(?:\\[^\n]|[^\\\n]){1,500}?)\k<quote>|["'`]?(?<bare>[^\s"'`]{1,200})/dy
const BLOCK_VALUE = /[|>][+-]?\r?\n[ \t]{1,40}(?<bare>\S{1,200})/dy
/** Only a value that proved secret is read to its end, since no later label rereads what was found. */
const REST = /[^\s"'`]*/y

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
    const nameStart = label.index + label[0].search(/[^\w.-]/) - written.length
    const before = text.slice(Math.max(nameStart - 12, 0), nameStart)
    const qualifier = /\b(?:api|access|secret|private|auth|license) $/i.exec(before)?.[0] ?? ''
    const inQuery = /[?&]$/.test(before)
    const quoted = match?.groups?.quoted
    const value = quoted ?? trimmed(match?.groups?.bare ?? '', inQuery)
    const end = start + value.length
    const verdict = judgeAssignment({
      name: (qualifier + written).replace(/(?<=[a-z])(?=[A-Z])|[ .-]/g, '_').toLowerCase(),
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
