import { crc32, gzipSync } from 'node:zlib'
import { type Item, SECTIONS, textsOf } from '../conversation/summary.ts'
import type { TreeEntry } from '../git/read-objects.ts'
import type { Amendments } from '../knowledge/amended.ts'
import { itemsOfSession } from '../knowledge/items.ts'
import { describeStanding, labelled } from '../knowledge/standing/standing.ts'
import { readCacheEntry, writeCacheEntry } from '../memory/cache.ts'
import { inferredDecisions } from '../memory/decisions.ts'
import { dayOfPath, isSessionPath, SESSIONS } from '../memory/paths.ts'
import { parseSession, type Session } from '../memory/session-file.ts'
import { Snapshot } from '../memory/snapshot.ts'
import { groupBy } from '../util/collections.ts'
import { reportProgress } from '../util/progress.ts'
import { addWarning, warningsDuring } from '../util/warnings.ts'
import type { Entry, Pack, SessionDetail } from './model.ts'
import { decisionEntry } from './records.ts'

/** One month's sessions, ready for the page. A past month seldom changes, so each is cached. */
export interface Month {
  names: string[]
  /** The sessions and the decisions that were inferred from them. This and the `Pack` are JSON, gzipped, in base64. */
  entries: string
  pack: string
}

interface CachedHead {
  /** A checksum of the month's files and of the amendments to them. */
  basis: number
  names: string[]
  warnings: string[]
}

/** A decision's standing is shown beside it, so only other items say in their text that they were retired. */
function itemsNow(session: Session, amendments: Amendments): Item[] {
  // Working out every item's id is slow, and few sessions were ever amended.
  if (!amendments.all.some(({ data }) => data.holder === session.name)) return session.items
  return itemsOfSession(session).map((stored) => {
    const item = amendments.apply(stored)
    const label = describeStanding({ ...item, state: item.retired ? 'retired' : 'current' })
    return item.section === 'Decisions' ? item : { ...item, text: labelled(label, item.text) }
  })
}

function detailOf(session: Session, amendments: Amendments): SessionDetail {
  const { distiller, tokens: used } = session
  const items = itemsNow(session, amendments)
  const sections = SECTIONS.map((section): [string, string[]] => [section, textsOf(items, section)])
  return {
    distiller,
    tokens: used && {
      input: used.input + used.cacheRead + used.cacheWrite,
      cached: used.cacheRead,
      output: used.output,
    },
    sections: sections.filter(([, texts]) => texts.length > 0),
  }
}

type Header = Pick<Session, 'name' | 'author' | 'agent' | 'branch' | 'startedAt' | 'endedAt' | 'title'>

export function sessionEntry({ name, author, agent, branch, startedAt, endedAt, title }: Header): Entry {
  return { kind: 'session', id: name, time: startedAt, until: endedAt, author, agent, branch, text: title }
}

function packMonth(memory: Snapshot, files: [string, TreeEntry][], amendments: Amendments) {
  let sessions: Session[] = []
  const warnings = warningsDuring(() => {
    // A snapshot keeps all that it has read, so each month gets its own.
    const texts = new Snapshot(memory.repo, memory.tip).readEntries(files)
    sessions = [...texts].flatMap(([path, text]) => parseSession(path, text) ?? [])
  })
  const entries = sessions.flatMap((session) => [
    ...inferredDecisions(session).map((decision) => decisionEntry(amendments.apply(decision))),
    { ...sessionEntry(session), files: session.files },
  ])
  const pack: Pack = Object.fromEntries(sessions.map((session) => [session.name, detailOf(session, amendments)]))
  const parts = [entries, pack].map((part) => gzipSync(JSON.stringify(part), { level: 3 }))
  return { names: Object.keys(pack), warnings, parts }
}

export function readMonths(memory: Snapshot, amendments: Amendments): Month[] {
  const all = [...memory.list(SESSIONS)].filter(([path]) => isSessionPath(path))
  const months = [...groupBy(all, ([path]) => dayOfPath(path)?.slice(0, 'YYYY-MM'.length))]
  return months.map(([month, files], at) => {
    const listing = files.map(([path, { oid }]) => `${path} ${oid}`).join('\n')
    const amended = amendments.all.filter(({ data: { holder } }) => holder && listing.includes(`/${holder}.md`))
    const basis = crc32(listing + JSON.stringify(amended))
    const name = `view-${month}-2`
    let cached = readCacheEntry<CachedHead>(memory.repo, name)
    if (cached?.head.basis !== basis) {
      reportProgress('Reading the sessions of each month', at, months.length)
      const { parts, ...head } = packMonth(memory, files, amendments)
      cached = writeCacheEntry(memory.repo, name, { ...head, basis }, parts)
    }
    for (const warning of cached.head.warnings) addWarning(warning)
    return {
      names: cached.head.names,
      entries: cached.bytes(0).toString('base64'),
      pack: cached.bytes(1).toString('base64'),
    }
  })
}
