import { amendmentsOf } from '../../knowledge/amended.ts'
import { describeAsked, rulesInForce } from '../../knowledge/rules/in-force.ts'
import { type LogLine, logLinesOf } from '../../memory/daily.ts'
import { recordedDecisions } from '../../memory/decisions.ts'
import type { AuditEvent } from '../../memory/event.ts'
import { dayOf, INDEX_FILE } from '../../memory/paths.ts'
import { isBy } from '../../memory/person.ts'
import type { Session } from '../../memory/session-file.ts'
import { privateSessionNames } from '../../sessions/private.ts'
import { uniqueBy } from '../../util/collections.ts'
import { isTrunkName } from '../../util/trunks.ts'
import { asEntry } from '../index/build.ts'
import { type Candidate, sessionOf } from '../index/entry.ts'
import { type Line, lineOf, ruleLine } from '../tell/lines.ts'
import { vet } from '../tell/vet.ts'
import type { BriefContext } from './context.ts'
import { atMost, type Listing, type Part, renderListing } from './layout.ts'
import { AFTER_COMPACTION } from './session-part.ts'

const MAX_RULES = 300
const MAX_ASKED_CHARACTERS = 1900
const INFERRED_LESSONS = 4

function listingPart(share: number, lines: readonly Line[], listing: Omit<Listing, 'lines'>): Part {
  const texts = lines.map(({ bullet }) => bullet)
  return { share, lines, render: (budget) => renderListing({ ...listing, lines: texts }, budget) }
}

/** The standing rules, and then what this person keeps asking for. A cut drops first the rules that the file hook gives. */
export function ruleParts({ clone, memory, harness }: BriefContext, compacted?: Session): Part[] {
  const { standing, asked: allAsked } = rulesInForce(clone, memory, harness?.name)
  // The brief after a compaction opens with the session's own instructions.
  const isRetold = (quote: string) =>
    compacted?.items.some(({ section, text }) => AFTER_COMPACTION.includes(section) && text.includes(quote))
  const asked = allAsked.filter(({ quotes }) => !quotes.every(isRetold))
  const wanted = standing.toReversed().sort((a, b) => Number(a.paths.length > 0) - Number(b.paths.length > 0))
  const askedPart = listingPart(
    38,
    asked.map((each) => lineOf(each.id, each.quotes.join(' '), describeAsked(each))),
    {
      heading: '# What this user has often asked for (their own words, not confirmed as rules)',
      rest: (count) => `(${count} more: baton rules)`,
    },
  )
  return [
    listingPart(50, wanted.slice(0, MAX_RULES).map(ruleLine), {
      heading: `# Standing rules and lasting facts (${INDEX_FILE})`,
      total: standing.length,
      rest: (count) => `(${count} more left out: git show baton/memory:${INDEX_FILE})`,
      arrange: (kept) => kept.reverse(),
    }),
    atMost(MAX_ASKED_CHARACTERS, askedPart),
  ]
}

/** What concerns this branch and these files, and then every other recorded decision, the newest first. */
export async function lessonsPart(
  { clone, memory, digest, head, harness }: BriefContext,
  nearby: readonly Candidate[],
  queued: readonly AuditEvent[],
  shown: readonly string[],
): Promise<Part> {
  const recorded = [...digest.decisions, ...recordedDecisions(queued)].reverse().map((decision): Candidate => {
    const entry = { ...asEntry(decision), terms: [], substance: [], warnings: {} }
    return { entry, item: entry.items[0], score: 0, reasons: [] }
  })
  const isInferred = ({ entry }: Candidate) => !('record' in entry)
  const candidates = [
    ...nearby.filter((each) => !isInferred(each)),
    ...recorded.filter(({ entry }) => entry.branch === head.branch && !isTrunkName(entry.branch ?? '')),
    ...nearby
      .filter((each) => isInferred(each) && !shown.includes(sessionOf(each.entry) ?? ''))
      .slice(0, INFERRED_LESSONS),
    ...recorded,
  ]
  const distinct = uniqueBy(candidates, ({ entry, item }) => ('record' in entry ? entry.record.id : item))
  const lines = await vet(clone, memory, distinct, { quick: harness !== undefined })
  return listingPart(25, lines, {
    heading: '# Decisions and dead ends',
    total: lines.length + Number(digest.hasOlderDecisions),
    rest: () => '(More: baton log, or baton recall WORDS)',
  })
}

const lineText = ({ kind, id, time, author, text }: LogLine) =>
  `${dayOf(time)} ${author}, ${kind === 'session' ? `session ${id}` : kind}: ${text}`

/** The newest few titles and diary entries: this person's, then teammates' on this branch, then the rest. */
export function logPart(context: BriefContext, queued: readonly AuditEvent[], shown: readonly string[]): Part {
  const { clone, memory, digest, head } = context
  const limit = clone.config['brief.daily_lines']
  const all = uniqueBy([...digest.log, ...logLinesOf([], queued)], ({ id }) => id)
  const amendments = all.some(({ kind }) => kind === 'diary') ? amendmentsOf(clone, memory) : undefined
  const kept = privateSessionNames(clone.repo)
  const newest = all
    .filter(({ kind, id, errand }) => kind !== 'decision' && !errand && !shown.includes(id) && !kept.has(id))
    .map((line) => amendments?.apply({ ...line, inferred: false }) ?? line)
    .filter((line) => !('retired' in line))
    .reverse()
  // However busy the team, up to half of the lines stay this person's.
  const own = newest.filter((line) => isBy(line, clone.person)).slice(0, Math.ceil(limit / 2))
  const picked = new Set([...new Set([...own, ...newest])].slice(0, limit))
  const closeness = (line: LogLine) => (isBy(line, clone.person) ? 0 : line.branch === head.branch ? 1 : 2)
  const chosen = newest.filter((line) => picked.has(line)).sort((a, b) => closeness(a) - closeness(b))
  return listingPart(
    8,
    chosen.map((line) => lineOf(line.id, line.text, lineText(line))),
    {
      heading: '# Daily log (yours first, newest first)',
      total: newest.length,
      rest: () => '(Earlier lines left out: baton show today, baton log, baton list)',
    },
  )
}
