import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readBytes } from '../util/files.ts'
import type { Repo } from './repo.ts'

const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})\n?$/
/** Git searches a larger file more quickly than it can be read. */
const MAX_PACKED_BYTES = 1_000_000

function packedRef(repo: Repo, name: string): { id?: string } | undefined {
  const path = join(repo.commonDir, 'packed-refs')
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_PACKED_BYTES) return undefined
  const packed = readBytes(path)
  const end = packed?.indexOf(` ${name}\n`) ?? -1
  if (!packed || end < 0) return {}
  const id = OBJECT_ID.exec(packed.toString('latin1', packed.lastIndexOf('\n', end) + 1, end))?.[1]
  return id ? { id } : undefined
}

/**
 * Reads a ref from its file, since starting git is a tenth of a hook's time. It has no id if it does not exist.
 * Undefined means that only git can tell.
 */
export function peekRef(repo: Repo, name: string): { id?: string } | undefined {
  if (existsSync(join(repo.commonDir, 'reftable'))) return undefined
  try {
    // Git packs a ref before it deletes the loose file, so in this order none is missed.
    const loose = readBytes(join(repo.commonDir, name))
    const id = OBJECT_ID.exec(loose?.toString() ?? '')?.[1]
    return loose ? (id ? { id } : undefined) : packedRef(repo, name)
  } catch {
    return undefined
  }
}

const MAX_LOOSE_REFS = 60

/** The loose refs under a folder of refs, by name. */
function looseRefs(repo: Repo, folder: string): string[] {
  if (!existsSync(join(repo.commonDir, folder))) return []
  return readdirSync(join(repo.commonDir, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? looseRefs(repo, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  )
}

/** Text that changes whenever one of these branches does, here or on a remote. Undefined where only git can tell. */
export function peekBranches(repo: Repo, counts: (ref: string) => boolean): string | undefined {
  if (existsSync(join(repo.commonDir, 'reftable'))) return undefined
  try {
    const loose = ['refs/heads', 'refs/remotes'].flatMap((folder) => looseRefs(repo, folder)).filter(counts)
    if (loose.length > MAX_LOOSE_REFS) return undefined
    const tips = loose.map((name) => `${name} ${readBytes(join(repo.commonDir, name))}`)
    const packed = statSync(join(repo.commonDir, 'packed-refs'), { throwIfNoEntry: false })
    return [...tips, packed?.ino, packed?.size, packed?.mtimeMs].join()
  } catch {
    return undefined
  }
}
