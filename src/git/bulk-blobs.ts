import type { Repo } from './repo.ts'
import { git } from './run.ts'

/** Writes the texts as blobs in one pack, where thousands of loose objects would take a minute. */
export function packBlobs(repo: Repo, texts: readonly string[]): void {
  const input = texts.map((text) => `blob\ndata ${Buffer.byteLength(text)}\n${text}\n`).join('')
  git(repo, ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'], { input })
}
