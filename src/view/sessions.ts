import { gzipSync } from 'node:zlib'
import { SECTIONS, textsOf } from '../conversation/summary.ts'
import { inferredDecisions } from '../memory/decisions.ts'
import { isSessionPath, SESSIONS } from '../memory/paths.ts'
import { parseSession, type Session } from '../memory/session-file.ts'
import { Snapshot } from '../memory/snapshot.ts'
import { reportProgress } from '../util/progress.ts'
import type { Entry, Pack, SessionDetail } from './model.ts'

const SESSIONS_PER_PACK = 250

export interface PackedSessions {
  /** The sessions, and the decisions that were inferred from them. */
  entries: Entry[]
  /** Each `data` is a `Pack` as JSON, gzipped, in base64. */
  packs: { names: string[]; data: string }[]
}

function detailOf({ endedAt, distiller, tokens, files, items }: Session): SessionDetail {
  const sections = SECTIONS.map((section): [string, string[]] => [section, textsOf(items, section)])
  return { endedAt, distiller, tokens, files, sections: sections.filter(([, texts]) => texts.length > 0) }
}

function entriesOf(session: Session): Entry[] {
  const { name, author, agent, branch, startedAt, title } = session
  const decisions = inferredDecisions(session).map(({ id, time, text, why }): Entry => {
    return { kind: 'decision', id, time, author, agent, branch, text, why, tags: ['inferred'], related: [name] }
  })
  return [...decisions, { kind: 'session', id: name, time: startedAt, author, agent, branch, text: title }]
}

/** Reads one pack at a time, each through its own snapshot, so that all the texts are never in memory at once. */
export function packSessions(memory: Snapshot): PackedSessions {
  const files = [...memory.list(SESSIONS)].filter(([path]) => isSessionPath(path))
  const packed: PackedSessions = { entries: [], packs: [] }
  for (let at = 0; at < files.length; at += SESSIONS_PER_PACK) {
    reportProgress('Reading sessions', at, files.length)
    const texts = new Snapshot(memory.repo, memory.tip).readEntries(files.slice(at, at + SESSIONS_PER_PACK))
    const sessions = [...texts].flatMap(([path, text]) => parseSession(path, text) ?? [])
    const pack: Pack = Object.fromEntries(sessions.map((session) => [session.name, detailOf(session)]))
    packed.packs.push({
      names: Object.keys(pack),
      data: gzipSync(JSON.stringify(pack), { level: 3 }).toString('base64'),
    })
    packed.entries.push(...sessions.flatMap(entriesOf))
  }
  return packed
}
