import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { relativeText } from '../distill/paths.ts'
import { worktreeRoots } from '../git/work-tree.ts'
import type { Clone } from '../memory/clone.ts'
import { NOT_TEXT, textOfFile } from '../util/encoding.ts'
import { codeOf, messageOf } from '../util/errors.ts'
import { LIMITS } from '../util/limits.ts'
import { compareText, oneLine } from '../util/text.ts'
import { redactedLine } from '../workflow/context.ts'

/** A file, or part of one, that was not imported. */
export interface LeftOut {
  path: string
  reason: string
}

/** Files that were made on macOS or Windows may be named in any letter case. */
export const isNamed = (name: string, expected: string): boolean => name.toLowerCase() === expected.toLowerCase()

/** Reads another tool's files, and keeps a list of all that could not be read. */
export class Reader {
  readonly leftOut: LeftOut[] = []
  private readonly roots: string[]
  private readonly listings = new Map<string, Dirent[]>()

  constructor(readonly clone: Clone) {
    this.roots = worktreeRoots(clone.repo)
  }

  /** A path as the report gives it. */
  shown(path: string): string {
    const near = relative(process.cwd(), path) || '.'
    return redactedLine(this.clone, near.startsWith('..') ? resolve(path) : near)
  }

  leaveOut(path: string, reason: string): undefined {
    this.leftOut.push({ path: this.shown(path), reason: redactedLine(this.clone, reason).replace(/\.$/, '') })
  }

  private attempt<T>(path: string, read: () => T): T | undefined {
    try {
      return read()
    } catch (error) {
      return this.leaveOut(path, `it cannot be read (${codeOf(error) ?? messageOf(error)})`)
    }
  }

  /** What a folder holds, sorted. */
  list(folder: string): Dirent[] {
    const entries =
      this.listings.get(folder) ?? this.attempt(folder, () => readdirSync(folder, { withFileTypes: true })) ?? []
    this.listings.set(folder, entries)
    return entries.toSorted((a, b) => compareText(a.name, b.name))
  }

  /** Every file under a folder but the hidden ones, which are a tool's scratch. */
  files(folder: string): string[] {
    return this.list(folder).flatMap((entry) => {
      const path = join(folder, entry.name)
      if (entry.name.startsWith('.')) return []
      return entry.isDirectory() ? this.files(path) : this.isOrdinary(folder, entry) ? path : []
    })
  }

  /** A symlink is never followed, since a committed one could point at any private file. */
  isOrdinary(folder: string, entry: Dirent): boolean {
    if (entry.isFile()) return true
    this.leaveOut(join(folder, entry.name), entry.isSymbolicLink() ? 'it is a symlink' : 'it is not an ordinary file')
    return false
  }

  text(path: string, limit: number = LIMITS.recordBytes): string | undefined {
    return this.attempt(path, () => {
      if (statSync(path).size > limit) return this.leaveOut(path, `it is over the limit of ${limit} bytes`)
      return textOfFile(readFileSync(path)) ?? this.leaveOut(path, `it ${NOT_TEXT}`)
    })
  }

  /** Redacted, with paths relative to the repository. */
  storable(text: string): string {
    return this.clone.redact(relativeText(this.clone.redact(text), this.roots))
  }

  storableLine(text: string): string {
    return this.clone.redact(oneLine(this.storable(text)))
  }

  /** The form of a text that ids are derived from: redacted, and the same in every clone. */
  keyOf(text: string): string {
    return redactedLine(this.clone, relativeText(text, []))
  }
}
