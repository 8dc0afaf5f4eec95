import { decodeText } from '../../util/encoding.ts'
import type { TreeEntry } from '../read-objects.ts'
import { GITLINK_MODE, parseBatch } from '../read-objects.ts'
import { asLines } from '../run.ts'
import { type Scratch, shownPath } from './scratch.ts'

interface Revision {
  path: string
  before: string
  after: string
}

const FILES_PER_READ = 50

function readTexts(scratch: Scratch, entries: readonly (TreeEntry | undefined)[]): string[] {
  const ids = entries.map((entry) => (entry && entry.mode !== GITLINK_MODE ? entry.oid : undefined))
  const wanted = ids.filter((id) => id !== undefined)
  const contents = parseBatch(scratch.bytes(['cat-file', '--batch'], Buffer.from(asLines(wanted))), wanted).values()
  return ids.map((id) => (id ? decodeText(contents.next().value ?? Buffer.alloc(0)) : ''))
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
