import { type Finder, type Finding, matchesIn } from './rule.ts'

/** A tag that stands alone in backticks is being talked about, not used. */
const PRIVATE_TAG = /(?<!`)< ?(\/?) ?private(?:\s[^<>]{0,100})?>|< ?(\/?) ?private(?:\s[^<>]{0,100})?>(?!`)/gi

/** From `<private>` to the tag that closes it, or to the end of the text if none does. */
export const privateBlocks: Finder = (text) => {
  const findings: Finding[] = []
  let depth = 0
  let start = 0
  for (const tag of matchesIn(text, PRIVATE_TAG)) {
    if (!(tag[1] || tag[2])) {
      if (depth++ === 0) start = tag.index
    } else if (depth > 0 && --depth === 0)
      findings.push({ kind: 'private block', start, end: tag.index + tag[0].length })
  }
  return depth > 0 ? [...findings, { kind: 'private block', start, end: text.length, doubtful: true }] : findings
}

const KEY_EDGE = /-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|(PuTTY-User-Key-File-\d)/g
/** One line of a key, after whatever a string literal, a diff or a quotation puts between lines. */
const KEY_LINE =
  /(?:[\s"',>]|\\{1,2}[rn]|\+\s){0,80}(?:(?:Proc-Type|DEK-Info|Version|Comment|Encryption|\w{1,7}-(?:Lines|MAC))?:[^\n\\]{0,200}|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]{1,15}(?=\r?\n|\\n|$|\.\.\.|…))/y
const KEY_MATERIAL = /[A-Za-z\d+/]{16}/
const KEY_CHARACTER = /[A-Za-z\d+/=\r\n\\]/

function endOfBody(text: string, from: number): number {
  let end = from
  KEY_LINE.lastIndex = from
  while (KEY_LINE.test(text)) end = KEY_LINE.lastIndex
  return end
}

function startOfBody(text: string, to: number, floor: number): number {
  let start = to
  while (start > floor && KEY_CHARACTER.test(text.charAt(start - 1))) start--
  return start
}

/** PEM, OpenSSH, PGP and PuTTY keys, also with either end cut off. A header with no key after it is only a mention. */
export const privateKeys: Finder = (text) => {
  const findings: Finding[] = []
  let read = 0
  let opened: Finding | undefined
  for (const edge of matchesIn(text, KEY_EDGE)) {
    if (edge.index < read) continue
    const after = edge.index + edge[0].length
    const closes = edge[1] === 'END'
    const start = closes ? (opened?.end ?? startOfBody(text, edge.index, read)) : edge.index
    const end = closes ? after : endOfBody(text, after)
    const hasKey = KEY_MATERIAL.test(text.slice(start, end))
    const finding = { kind: 'private key', start, end, doubtful: !hasKey }
    const touches = closes && opened !== undefined && /^(?:\s|\\n)*$/.test(text.slice(start, edge.index))
    const found = hasKey || touches || (!closes && /\w/.test(text.slice(after, end)))
    if (found) findings.push(finding)
    opened = found && !closes ? finding : undefined
    read = end
  }
  return findings
}
