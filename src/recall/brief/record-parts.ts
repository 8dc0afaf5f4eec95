import type { LogLine } from '../../memory/daily.ts'
import type { AuditEvent } from '../../memory/event.ts'
import { dayOf, INDEX_FILE } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import { formatMemoryLine, memoryLinesOf } from '../../memory/recorded.ts'
import type { BriefContext } from './context.ts'
import { type Part, renderListing } from './layout.ts'

export function indexPart({ digest }: BriefContext, queued: readonly AuditEvent[]): Part {
  const waiting = memoryLinesOf(queued).filter(
    ({ id }) => !digest.memoryLines.some((memoryLine) => memoryLine.id === id),
  )
  const listing = {
    heading: `# Lasting facts (${INDEX_FILE})`,
    lines: [...digest.memoryLines.map(({ line }) => line), ...waiting.map(formatMemoryLine)].reverse(),
    total: digest.memoryLineCount + waiting.length,
    rest: (count: number) => `(${count} more left out: git show baton/memory:${INDEX_FILE})`,
    arrange: (kept: string[]) => kept.reverse(),
  }
  return { share: 25, render: (budget) => renderListing(listing, budget) }
}

const lineText = ({ kind, id, time, author, text }: LogLine) =>
  `- ${dayOf(time)} ${author}, ${kind === 'session' ? `session ${id}` : kind}: ${text}`

/** The newest lines: this person's, then teammates' on this branch, then the rest. `shown` sessions are left out. */
export function logPart({ clone, head }: BriefContext, log: readonly LogLine[], shown: readonly string[]): Part {
  const limit = clone.config['brief.daily_lines']
  const newest = log.filter(({ id, errand }) => !errand && !shown.includes(id)).reverse()
  // However busy the team, up to half of the lines stay this person's.
  const own = newest.filter((line) => isBy(line, clone.person)).slice(0, Math.ceil(limit / 2))
  const picked = new Set([...new Set([...own, ...newest])].slice(0, limit))
  const closeness = (line: LogLine) => (isBy(line, clone.person) ? 0 : line.branch === head.branch ? 1 : 2)
  const chosen = newest.filter((line) => picked.has(line)).sort((a, b) => closeness(a) - closeness(b))
  const listing = {
    heading: '# Daily log (yours first, newest first)',
    lines: chosen.map(lineText),
    total: newest.length,
    rest: () => '(Earlier lines left out: baton show today, baton log, baton list)',
  }
  return { share: 20, render: (budget) => renderListing(listing, budget) }
}
