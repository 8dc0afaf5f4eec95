import { harnessNamed } from '../harness/registry.ts'
import { UsageError } from '../util/errors.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../util/time.ts'

/** The `--since`, `--author` and `--agent` of listings. */
export interface Filter {
  /** An ISO time. */
  since?: string
  author?: string
  agent?: string
}

/** Sessions that were imported from this tool have its name for an agent. */
export const CTXLOOM = 'ctxloom'

/** A filter as it was typed, checked. */
export const parseFilter = ({ since, author, agent }: Filter): Filter => ({
  since: since && parseSince(since),
  author,
  agent: !agent || agent === CTXLOOM ? agent : harnessNamed(agent).name,
})

const UNITS: [RegExp, number][] = [
  [/^(min|minutes?|mins)$/, MINUTE_MS],
  [/^(h|hours?)$/, HOUR_MS],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|weeks?)$/, 7 * DAY_MS],
  [/^(mo|months?)$/, 30 * DAY_MS],
  [/^(y|years?)$/, 365 * DAY_MS],
]

/** `YYYY-MM-DD` for a real date, `today` or `yesterday`. Days are UTC, as in the daily log. */
export function parseDay(typed: string, now = Date.now()): string | undefined {
  const daysBack = ['today', 'yesterday'].indexOf(typed.toLowerCase())
  const time =
    daysBack >= 0 ? now - daysBack * DAY_MS : /^\d{4}-\d\d-\d\d$/.test(typed) ? Date.parse(typed) : Number.NaN
  const day = Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10)
  return daysBack >= 0 || day === typed ? day : undefined
}

export function parseSince(typed: string, now = Date.now(), option = '--since'): string {
  const text = typed.trim()
  const day = parseDay(text, now)
  if (day) return `${day}T00:00:00.000Z`
  if (/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text) && !Number.isNaN(Date.parse(text))) return new Date(text).toISOString()
  const [, count, unit = ''] = /^(\d{1,4})[ .]?([a-z]+)(?:[ .]ago)?$/.exec(text.toLowerCase()) ?? []
  const length = UNITS.find(([names]) => names.test(unit))?.[1]
  if (length) return new Date(Math.max(0, now - Number(count) * length)).toISOString()
  throw new UsageError(`"${typed}" is not a time that ${option} understands.`, {
    hint: 'Give a date as YYYY-MM-DD, an age such as 3d, 12h or "2 weeks", today or yesterday.',
  })
}

/** A day counts to its end. */
export function parseUntil(typed: string, now = Date.now()): string {
  const day = parseDay(typed.trim(), now)
  return day ? `${day}T23:59:59.999Z` : parseSince(typed, now, '--until')
}

export function matches(
  filter: Filter,
  record: { author: string; email: string; agent?: string },
  time: string,
): boolean {
  return (
    (!filter.since || time >= filter.since) &&
    (!filter.agent || record.agent === filter.agent) &&
    (!filter.author || `${record.author} <${record.email}>`.toLowerCase().includes(filter.author.toLowerCase()))
  )
}
