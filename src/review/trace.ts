import { createHash } from 'node:crypto'
import manifest from '../../package.json' with { type: 'json' }
import { commitsOfRange, describeCommits } from '../git/file-history.ts'
import { openHistory } from '../knowledge/history.ts'
import { rangesWritten } from '../links/lines.ts'
import type { Clone } from '../memory/clone.ts'
import type { LinkEvent } from '../memory/links.ts'
import { groupBy } from '../util/collections.ts'

/** The sessions' lines as Agent Trace records (https://agent-trace.dev), one for each commit. */

const SPECIFICATION = '0.1.0'
const MAX_MODEL_ID_LENGTH = 250

/** The specification names a model with its maker, and most transcripts give only the model. */
const MAKERS: [RegExp, string][] = [
  [/^claude/, 'anthropic'],
  [/^(gpt|o\d)/, 'openai'],
  [/^gemini/, 'google'],
]

function modelId(model = ''): string | undefined {
  const maker = MAKERS.find(([names]) => names.test(model))?.[1]
  const id = maker ? `${maker}/${model}` : model
  return id.includes('/') && id.length <= MAX_MODEL_ID_LENGTH ? id : undefined
}

/** A version 8 UUID from the content, so that exporting twice gives the same record. */
function uuidOf(content: unknown): string {
  const hex = createHash('sha256').update(JSON.stringify(content)).digest('hex')
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`
}

function rangesOf({ data }: LinkEvent, path: string) {
  const ranges: { start_line: number; end_line: number }[] = []
  for (const { start, end } of rangesWritten(data.lines, path)) {
    const last = ranges.at(-1)
    if (last && last.end_line + 1 === start) last.end_line = end
    else ranges.push({ start_line: start, end_line: end })
  }
  return ranges
}

const urlOf = ({ session }: LinkEvent) => `urn:baton:session:${session}`

function recordOf(revision: string, time: string, links: readonly LinkEvent[]) {
  const written = links.flatMap((link) => (link.data.lines ?? []).map(({ path }) => ({ link, path })))
  const files = [...groupBy(written, ({ path }) => path)].map(([path, own]) => ({
    path,
    conversations: own.map(({ link }) => ({
      url: urlOf(link),
      contributor: { type: 'ai', model_id: modelId(link.data.model) },
      ranges: rangesOf(link, path),
    })),
  }))
  const sessions = links.map((link) => ({
    url: urlOf(link),
    name: link.session,
    agent: link.agent,
    via: link.data.via,
  }))
  return {
    version: SPECIFICATION,
    id: uuidOf([revision, files]),
    timestamp: new Date(time).toISOString(),
    vcs: { type: 'git', revision },
    tool: { name: 'baton', version: manifest.version },
    files,
    metadata: { baton: { sessions } },
  }
}

export type TraceRecord = ReturnType<typeof recordOf>

/** Oldest first. A commit in which no session wrote a line has no record. */
export async function traceRange(clone: Clone, range: string): Promise<TraceRecord[]> {
  const commits = (await commitsOfRange(clone.repo, range)).reverse()
  const links = (await openHistory(clone, commits)).linksOf(commits).filter(({ data }) => data.lines?.length)
  const linksOf = groupBy(links, ({ commit }) => commit)
  return describeCommits(
    clone.repo,
    commits.filter((id) => linksOf.has(id)),
  ).map(({ id, time }) => recordOf(id, time, linksOf.get(id) ?? []))
}
