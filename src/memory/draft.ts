import { createHash } from 'node:crypto'
import { FILE_MODE, type TreeEntry } from '../git/read-objects.ts'
import type { Repo } from '../git/repo.ts'
import { type GitSettings, setting } from '../git/settings.ts'
import type { Redactor } from '../redact/redactor.ts'
import { UserError } from '../util/errors.ts'
import { assertWithin } from '../util/limits.ts'
import { type AuditEvent, formatEvent, type NewEvent } from './event.ts'
import { cloneId } from './local.ts'
import { isUnder } from './paths.ts'
import type { Person } from './person.ts'
import { type Files, isOrdinaryFile, type Snapshot, tombstoneIds } from './snapshot.ts'

/** The part of a clone that a change is made with. */
export interface Writer {
  repo: Repo
  settings: GitSettings
  person: Person
  redact: Redactor
}

/** What a path is to hold: new text, or an object that the repository already has. */
type Edit = TreeEntry & { text?: string }

/** A change being made on top of a snapshot. Reads see the change; nothing is written until it is committed. */
export class Draft implements Files {
  /** Undefined removes the path. */
  readonly edits = new Map<string, Edit | undefined>()
  readonly appended: AuditEvent[] = []
  private highestClock: number | undefined

  constructor(
    readonly clone: Writer,
    readonly base: Snapshot,
  ) {}

  list(...paths: string[]): Map<string, Edit> {
    const files: Map<string, Edit> = this.base.list(...paths)
    for (const [path, edit] of this.edits) {
      if (!paths.some((folder) => isUnder(path, folder))) continue
      if (edit && isOrdinaryFile(edit)) files.set(path, edit)
      else files.delete(path)
    }
    return files
  }

  readAll(...paths: string[]): Map<string, string> {
    const files = [...this.list(...paths)]
    const texts = this.base.readEntries(files.filter(([, { text }]) => text === undefined))
    for (const [path, { text }] of files) if (text !== undefined) texts.set(path, text)
    return texts
  }

  read(path: string): string | undefined {
    return this.readAll(path).get(path)
  }

  forgotten(): Set<string> {
    return tombstoneIds(this)
  }

  /** The id that a blob of this text has in this repository. */
  blobId(text: string): string {
    const algorithm = setting(this.clone.settings, 'extensions.objectformat') ?? 'sha1'
    return createHash(algorithm)
      .update(`blob ${Buffer.byteLength(text)}\0${text}`)
      .digest('hex')
  }

  /** Returns the id of the blob. The text must already be redacted. */
  write(path: string, text: string): string {
    const oid = this.blobId(text)
    this.edits.set(path, { mode: FILE_MODE, oid, text })
    return oid
  }

  /** Points the path at an object that is in the repository or was written to this draft. */
  place(path: string, oid: string, mode = FILE_MODE): void {
    let text: string | undefined
    for (const edit of this.edits.values()) if (edit?.oid === oid) text ??= edit.text
    this.edits.set(path, { mode, oid, text })
  }

  remove(path: string): void {
    this.edits.set(path, undefined)
  }

  get clock(): number {
    this.highestClock ??= this.base.clock()
    return this.highestClock
  }

  /** Takes account of a clock seen elsewhere, such as on the other side of a merge. */
  witness(clock: number): void {
    this.highestClock = Math.max(this.clock, clock)
  }

  /**
   * Adds events to this clone's log in the folder, and returns those that were new. An event that is already
   * in the folder or was forgotten is left out, which makes running a job twice harmless.
   */
  append<Data extends Record<string, unknown>>(folder: string, ...events: NewEvent<Data>[]): AuditEvent<Data>[] {
    const path = `${folder}/${cloneId(this.clone.repo)}.jsonl`
    const logs = this.readAll(folder)
    if (!logs.has(path) && this.list(folder).has(path))
      throw new UserError(`${path} cannot be read, so it cannot grow.`)
    const known = this.forgotten()
    for (const log of logs.values()) for (const [, id = ''] of log.matchAll(/^\{"id":"([^"]+)"/gm)) known.add(id)

    const added = events
      .filter(({ id }) => !known.has(id) && known.add(id))
      .map((event) => {
        this.witness(this.clock + 1)
        return { ...event, clock: this.clock }
      })
    const lines = added.map((event) => `${formatEvent(event)}\n`)
    for (const line of lines) assertWithin('eventBytes', Buffer.byteLength(line), 'An event')
    const log = logs.get(path) ?? ''
    if (added.length > 0) {
      const grown = (log === '' || log.endsWith('\n') ? log : `${log}\n`) + lines.join('')
      assertWithin('recordBytes', Buffer.byteLength(grown), path)
      this.write(path, grown)
    }
    this.appended.push(...added)
    return added
  }
}
