import { crc32 } from 'node:zlib'
import type { StoredItem } from '../../knowledge/items.ts'
import { describeRule } from '../../knowledge/rules/in-force.ts'
import type { Rule } from '../../knowledge/rules/rule.ts'
import { describeStanding, type Standing, shortId } from '../../knowledge/standing/standing.ts'
import { dayOf } from '../../memory/paths.ts'
import { quoted } from '../../memory/quote.ts'
import { withReason } from '../../memory/recorded.ts'
import { clip, oneLine } from '../../util/text.ts'
import type { Point } from './told.ts'

/** The last two steps of all that an agent is told unasked: fitting lines to a budget, and quoting them. */

export interface Line extends Point {
  bullet: string
  /** The same, quoted. */
  text: string
  /** The quoted line that it stands under, together with the others from that source. */
  source?: string
}

/** Other punctuation or letter case does not make a point new. */
export const pointKey = (text: string): string =>
  crc32(text.toLowerCase().replace(/[\s!-/:-@[-`{-~]+/g, '')).toString(36)

/** `said` is the point as it is stored, and `shown` the same with its labels. */
export function lineOf(id: string, said: string, shown: string, source?: string): Line {
  const bullet = `- ${oneLine(shown)}`
  const text = quoted(bullet)
  return { key: pointKey(said), id, characters: text.length, bullet, text, source: source && quoted(oneLine(source)) }
}

export const ruleLine = (rule: Rule): Line => lineOf(rule.id, rule.text, describeRule(rule))

const MAX_TEXT = { inferred: 300, recorded: 600 }
const KINDS: Partial<Record<NonNullable<StoredItem['section']>, string>> = {
  Decisions: 'Decision',
  'Dead ends': 'Dead end',
  Memory: 'Rule',
  Diary: 'Diary',
}

/** An item's words, then its date, its standing and its id. */
export function describeItem(item: StoredItem & Standing): string {
  const { section = 'Decisions', tentative, inferred, author, time, branch, id } = item
  const isLabelled = Object.values(KINDS).some((label) => item.text.startsWith(`${label}: `))
  const kind = tentative || isLabelled ? undefined : KINDS[section]
  const text = clip(withReason(item), MAX_TEXT[inferred ? 'inferred' : 'recorded'])
  const standing = describeStanding(item, branch) || 'current'
  const labels = [!inferred && !item.corrected && author, dayOf(time), standing, shortId(id)]
  return `${kind ? `${kind}: ` : ''}${text} (${labels.filter(Boolean).join(', ')})`
}

/** The lines that fit, in the order given, which is the most wanted first. A source's line is paid for once. */
export function withinBudget<Each extends Line>(lines: readonly Each[], budget: number): Each[] {
  const opened = new Set<string | undefined>([undefined])
  let left = budget
  return lines.filter(({ text, source }) => {
    const cost = text.length + 1 + (opened.has(source) ? 0 : (source?.length ?? 0) + 1)
    if (cost > left) return false
    left -= cost
    opened.add(source)
    return true
  })
}

/** Those with no source come first, or they would seem to be from the source above them. */
export function underSources(lines: readonly Line[]): string[] {
  const sources = new Set([undefined, ...lines.map(({ source }) => source)])
  return [...sources].flatMap((source) => [
    ...(source ? [source] : []),
    ...lines.flatMap((line) => (line.source === source ? line.text : [])),
  ])
}
