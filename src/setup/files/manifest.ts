import { existsSync, rmSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import * as z from 'zod/mini'
import { readJson, writeAtomically } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import { foldersAbove, overwrite, removeIfEmpty } from './disk.ts'

const Written = z.object({
  /** The bytes that `init` found, in base64; absent where it made the file. */
  before: z.optional(z.string()),
  /** The hash of the file as `init` left it. It is kept only while restoring `before` is enough to undo the change. */
  after: z.optional(z.string()),
  /** Written to be committed. */
  team: z.boolean(),
})
export type Written = z.infer<typeof Written>

const Stored = z.object({
  agents: z.array(z.string()),
  files: z.record(z.string(), Written),
  folders: z.array(z.string()),
  /** The git settings that `init` set, each with the value that the clone had before. */
  settings: z.record(z.string(), z.nullable(z.string())),
})

export const bytesBefore = ({ before }: Written): Buffer | undefined =>
  before === undefined ? undefined : Buffer.from(before, 'base64')

interface WriteOptions {
  team?: boolean
  /** False if what was found is not worth putting back. */
  exact?: boolean
  /** For a file that does not exist yet. */
  mode?: number
}

/** What `init` did in a clone or in the home folder, so that it can be undone. Paths are relative, since folders move. */
export class Manifest {
  /** False in a clone where `init` never ran, or whose state folder was deleted. */
  readonly exists: boolean
  private readonly stored: z.infer<typeof Stored>
  private readonly path: string

  constructor(private readonly stateDir: string) {
    this.path = join(stateDir, 'installed.json')
    const { data } = Stored.safeParse(readJson(this.path))
    this.exists = data !== undefined
    this.stored = data ?? { agents: [], files: {}, folders: [], settings: {} }
  }

  get agents(): readonly string[] {
    return this.stored.agents
  }

  addAgents(names: readonly string[]): void {
    if (this.exists && names.every((name) => this.agents.includes(name))) return
    this.stored.agents = [...new Set([...this.agents, ...names])]
    this.save()
  }

  get settings(): Readonly<Record<string, string | null>> {
    return this.stored.settings
  }

  noteSetting(key: string, before: string | undefined): void {
    if (key in this.stored.settings) return
    this.stored.settings[key] = before ?? null
    this.save()
  }

  files(): string[] {
    return Object.keys(this.stored.files).map((key) => resolve(this.stateDir, key))
  }

  written(path: string): Written | undefined {
    return this.stored.files[this.key(path)]
  }

  markTeam(path: string): void {
    const written = this.written(path)
    if (!written || written.team) return
    written.team = true
    this.save()
  }

  /** Writes a file, after noting how to undo that. */
  write(
    path: string,
    found: Buffer | undefined,
    bytes: Buffer,
    { team = false, exact = true, mode }: WriteOptions = {},
  ): void {
    const earlier = found && this.written(path)
    const isUndoable = earlier ? earlier.after === hashOf(found) : exact
    this.stored.files[this.key(path)] = {
      before: earlier ? earlier.before : found?.toString('base64'),
      after: isUndoable ? hashOf(bytes) : undefined,
      team: team || (earlier?.team ?? false),
    }
    const created = foldersAbove(path, (folder) => !existsSync(folder)).map((folder) => this.key(folder))
    this.stored.folders = [...new Set([...this.stored.folders, ...created])]
    this.save()
    overwrite(path, bytes, mode)
  }

  /** Writes the bytes or, with none, deletes the file and the folders that were made for it under `root`. */
  restore(path: string, bytes: Buffer | undefined, root: string): void {
    if (bytes) return void overwrite(path, bytes)
    rmSync(path, { force: true })
    const isOurs = (folder: string) => !this.written(path) || this.stored.folders.includes(this.key(folder))
    foldersAbove(path, (folder) => folder !== root && isOurs(folder) && removeIfEmpty(folder))
  }

  delete(): void {
    rmSync(this.path, { force: true })
  }

  private key(path: string): string {
    return relative(this.stateDir, path)
  }

  private save(): void {
    // Only the owner may read it, since the saved settings files may hold API keys.
    writeAtomically(this.path, JSON.stringify(this.stored, null, 2), { mode: 0o600 })
  }
}
