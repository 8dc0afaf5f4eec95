import { existsSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readText } from '../util/files.ts'
import { isRunning } from '../util/lock.ts'
import type { Repo } from './repo.ts'
import { asLines, git, linesOf, tryGit } from './run.ts'

const loosePath = (repo: Repo, oid: string) => join(repo.commonDir, 'objects', oid.slice(0, 2), oid.slice(2))
const packFolder = (repo: Repo) => join(repo.commonDir, 'objects', 'pack')
const packPath = (repo: Repo, hash: string, ending: string) => join(packFolder(repo), `pack-${hash}.${ending}`)
const packObjects = (repo: Repo, ...options: string[]) => [
  ...['pack-objects', '-q', '--delta-base-offset', '--non-empty'],
  ...options,
  join(packFolder(repo), 'pack'),
]

export const isLoose = (repo: Repo, oid: string): boolean => existsSync(loosePath(repo, oid))

export const isGcRunning = (repo: Repo): boolean =>
  isRunning(Number.parseInt(readText(join(repo.commonDir, 'gc.pid')) ?? '', 10))

/** Moves the loose objects that these reach into a pack, and no others. Returns the hashes that name the new packs. */
export function packLooseObjects(repo: Repo, oids: readonly string[]): string[] {
  const args = packObjects(repo, '--revs', '--unpacked', '--incremental', '--missing=allow-any')
  const packs = linesOf(git(repo, args, { input: asLines(oids) }))
  git(repo, ['prune-packed', '-q'])
  return packs
}

/** A packed copy stays. The caller must know that nothing needs the loose one. */
export function removeLooseObjects(repo: Repo, oids: readonly string[]): void {
  for (const oid of oids) rmSync(loosePath(repo, oid), { force: true })
}

const MAX_PACKS = 8

/**
 * Once there are many of these packs, joins the smaller half, and each further one that is no larger than what is
 * joined so far. A large pack is thus seldom written again. Returns the packs that are left. No object is lost.
 */
export function joinSmallPacks(repo: Repo, hashes: readonly string[]): string[] {
  const packs = [...new Set(hashes)]
    .map((hash) => ({ hash, bytes: statSync(packPath(repo, hash, 'pack'), { throwIfNoEntry: false })?.size ?? 0 }))
    .filter(({ hash, bytes }) => bytes > 0 && !existsSync(packPath(repo, hash, 'keep')))
    .sort((a, b) => a.bytes - b.bytes)
  const all = packs.map(({ hash }) => hash)
  // An index of many packs names these, and `git maintenance`, which writes it, joins them itself.
  const isTended = existsSync(join(packFolder(repo), 'multi-pack-index')) || isGcRunning(repo)
  if (packs.length < MAX_PACKS || isTended) return all

  const small: string[] = []
  let joinedBytes = 0
  for (const { hash, bytes } of packs) {
    if (small.length >= packs.length / 2 && bytes > joinedBytes) break
    small.push(hash)
    joinedBytes += bytes
  }
  const input = asLines(small.map((hash) => `pack-${hash}.pack`))
  const joined = linesOf(tryGit(repo, packObjects(repo, '--stdin-packs'), { input }))
  if (joined.length === 0) return all
  for (const hash of small.filter((each) => !joined.includes(each))) {
    // Git finds a pack by its index, so that goes first.
    for (const ending of ['idx', 'pack', 'rev']) rmSync(packPath(repo, hash, ending), { force: true })
  }
  return [...joined, ...all.slice(small.length)]
}

/** Writes the texts as blobs in one pack, where thousands of loose objects would take a minute. */
export function packBlobs(repo: Repo, texts: readonly string[]): void {
  const input = texts.map((text) => `blob\ndata ${Buffer.byteLength(text)}\n${text}\n`).join('')
  // Each blob would be tried as a change to the one before, with which it has little in common.
  git(repo, ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet', '--depth=0'], { input })
}
