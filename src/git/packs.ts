import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readRefs } from './refs.ts'
import type { Repo } from './repo.ts'
import { asLines, git, tryGit } from './run.ts'

const LOOSE_COMMITS_KEPT = 40

/**
 * Packs the loose objects that these refs reach, once the first has many loose commits. Git's own `gc --auto` may be
 * off, and Baton's objects should not trigger it during a user's commit. No other object is packed, and none is lost.
 */
export function packLooseObjects(repo: Repo, refs: readonly string[]): void {
  const objects = join(repo.commonDir, 'objects')
  const old = tryGit(repo, ['rev-parse', '-q', '--verify', `${refs[0]}~${LOOSE_COMMITS_KEPT}`])
  if (!old || !existsSync(join(objects, old.slice(0, 2), old.slice(2)))) return
  const input = asLines([...readRefs(repo, refs).values()])
  const onlyLoose = ['--revs', '--unpacked', '--incremental', '--missing=allow-any']
  git(repo, ['pack-objects', '-q', '--delta-base-offset', ...onlyLoose, join(objects, 'pack', 'pack')], { input })
  git(repo, ['prune-packed', '-q'])
}

/** Writes the texts as blobs in one pack, where thousands of loose objects would take a minute. */
export function packBlobs(repo: Repo, texts: readonly string[]): void {
  const input = texts.map((text) => `blob\ndata ${Buffer.byteLength(text)}\n${text}\n`).join('')
  git(repo, ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'], { input })
}
