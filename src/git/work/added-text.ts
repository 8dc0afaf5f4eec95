import { decodeText } from '../../text.ts'
import type { TreeEntry } from '../read-objects.ts'
import { GITLINK_MODE, type Scratch, shownPath } from './scratch.ts'

export interface Revision {
  path: string
  before: string
  after: string
}

const FILES_PER_READ = 50

function readTexts(scratch: Scratch, entries: readonly (TreeEntry | undefined)[]): string[] {
  const ids = entries.map((entry) => (entry && entry.mode !== GITLINK_MODE ? entry.oid : undefined))
  const output = scratch.bytes(['cat-file', '--batch'], Buffer.from(ids.map((id) => (id ? `${id}\n` : '')).join('')))
  let at = 0
  return ids.map((id) => {
    if (!id) return ''
    const start = output.indexOf(0x0a, at) + 1
    const size = /(\d+)\n$/.exec(output.toString('latin1', at, start))?.[1]
    at = size === undefined ? start : start + Number(size) + 1
    return decodeText(output.subarray(start, start + Number(size ?? 0)))
  })
}

/** Each file that changed, before and after. Unlike a patch, this hides nothing that git takes for binary. */
export function* revisionsBetween(scratch: Scratch, from: string, to: string): Generator<Revision> {
  const changes = scratch.changes(from, to, true).filter(({ before, after }) => after && after.oid !== before?.oid)
  for (let at = 0; at < changes.length; at += FILES_PER_READ) {
    const batch = changes.slice(at, at + FILES_PER_READ)
    const texts = readTexts(
      scratch,
      batch.flatMap(({ before, after }) => [before, after]),
    )
    for (const [each, { path }] of batch.entries()) {
      yield { path: shownPath(path), before: texts[2 * each] ?? '', after: texts[2 * each + 1] ?? '' }
    }
  }
}
