import { quoted } from '../../memory/quote.ts'
import { clip } from '../../util/text.ts'
import type { Line } from '../tell/lines.ts'

/** One part of the brief. */
export interface Part {
  /** Its share of the budget, relative to the other parts'. What it does not need goes to them. */
  share: number
  /** The points that it may make, so that none of those that it does make is told again. */
  lines?: readonly Omit<Line, 'bullet'>[]
  /** At most `budget` characters, or '' if nothing worth having fits. A cut says how to read the rest. */
  render(budget: number): string
}

/** The part, kept to this many characters however much room there is. */
export const atMost = (most: number, part: Part): Part => ({
  ...part,
  render: (budget) => part.render(Math.min(most, budget)),
})

const GAP = '\n\n'

/** Joins the parts, in order, within the budget. */
export function layOut(parts: readonly Part[], budget: number): string {
  const sized = parts.map((part) => ({ part, text: part.render(budget - GAP.length) })).filter(({ text }) => text)
  let left = budget
  let shares = sized.reduce((sum, { part }) => sum + part.share, 0)
  // The parts that need least of their share go first, so that what they leave is divided among the rest.
  for (const each of sized.toSorted((a, b) => a.text.length / a.part.share - b.text.length / b.part.share)) {
    const allowed = Math.floor((left * each.part.share) / shares) - GAP.length
    if (each.text.length > allowed) each.text = each.part.render(allowed)
    if (each.text) left -= each.text.length + GAP.length
    shares -= each.part.share
  }
  return sized.flatMap(({ text }) => text || []).join(GAP)
}

export interface Listing {
  heading: string
  /** The most wanted first. */
  lines: readonly string[]
  /** How many there are in all, if more than `lines`. */
  total?: number
  /** The line that ends a cut listing. */
  rest(count: number): string
  /** Puts the lines that were kept in reading order. */
  arrange?(kept: string[]): string[]
}

const MIN_LINE_LENGTH = 80

/** A heading and as many whole quoted lines as fit. A first line that cannot fit is shortened rather than lost. */
export function renderListing(
  { heading, lines, total = lines.length, rest, arrange }: Listing,
  budget: number,
): string {
  const candidates: string[] = []
  let length = heading.length
  for (const line of lines) {
    if (length > budget) break
    const text = quoted(line)
    candidates.push(text)
    length += text.length + 1
  }
  const isWhole = total === candidates.length && length <= budget
  let left = budget - heading.length - (isWhole ? 0 : rest(total).length + 1)
  const kept: string[] = []
  for (const line of candidates) {
    const fitted = kept.length === 0 && left > MIN_LINE_LENGTH ? clip(line, left - 1) : line
    if (fitted.length >= left) break
    kept.push(fitted)
    left -= fitted.length + 1
  }
  if (kept.length === 0) return ''
  return [heading, ...(arrange?.(kept) ?? kept), ...(isWhole ? [] : [rest(total - kept.length)])].join('\n')
}
