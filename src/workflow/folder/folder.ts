import { lstatSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Repo } from '../../git/repo.ts'
import { decodeText } from '../../util/encoding.ts'
import { UserError } from '../../util/errors.ts'
import { readBytes, writeAtomically } from '../../util/files.ts'
import { parseJson } from '../../util/text.ts'
import { recordPath, WORK_FOLDER } from '../paths.ts'

const LEDGER_FILE = '.ledger.json'

const Known = z.object({
  /** The hash of the file's own bytes, when it was last saved or checked out. */
  raw: z.string(),
  /** What stood for it on the branch then. */
  blob: z.string(),
  /** The file holds a secret or a local path that the blob lacks. */
  redacted: z.optional(z.boolean()),
})
type Known = z.infer<typeof Known>

const LedgerFile = z.object({ stage: z.optional(z.string()), files: z.array(z.tuple([z.string(), Known])) })

/** What Baton last knew of the folder. It lives inside it, so that the two are deleted together. */
export interface Ledger {
  /** The stage in the last `state.md` that Baton wrote. */
  stage?: string
  files: Map<string, Known>
}

/** An intent's record folder in one work tree. Nothing is read or written through a symlink. */
export class IntentFolder {
  constructor(
    readonly repo: Repo,
    readonly id: string,
  ) {}

  absolute(path = ''): string {
    return join(this.repo.root, recordPath(this.id), path)
  }

  /** The first thing on the way to this file that is not a plain folder or, at the end, a plain file. */
  obstacleTo(path: string): string | undefined {
    const names = recordPath(this.id, path).split('/')
    for (let depth = 1; depth <= names.length; depth++) {
      const reached = names.slice(0, depth).join('/')
      const found = lstatSync(join(this.repo.root, reached), { throwIfNoEntry: false })
      if (!found) return undefined
      if (depth < names.length ? !found.isDirectory() : !found.isFile()) return reached
    }
    return undefined
  }

  /** Creates the folder, ignored by git. */
  prepare(): void {
    this.assertUsable()
    const ignore = join(this.repo.root, WORK_FOLDER, '.gitignore')
    if (!lstatSync(ignore, { throwIfNoEntry: false })) writeAtomically(ignore, '*\n')
  }

  assertUsable(): void {
    const obstacle = this.obstacleTo(LEDGER_FILE)
    if (obstacle) throw new UserError(`${obstacle} is a symlink, or is in the way of the record folder. Move it aside.`)
  }

  read(path: string): Buffer | undefined {
    return this.obstacleTo(path) ? undefined : readBytes(this.absolute(path))
  }

  readText(path: string): string | undefined {
    const bytes = this.read(path)
    return bytes && decodeText(bytes)
  }

  write(path: string, content: string | Buffer): void {
    writeAtomically(this.absolute(path), content)
  }

  remove(path: string): void {
    rmSync(this.absolute(path), { force: true })
  }

  readLedger(): Ledger {
    const { data } = LedgerFile.safeParse(parseJson(this.readText(LEDGER_FILE) ?? ''))
    return { stage: data?.stage, files: new Map(data?.files) }
  }

  writeLedger({ stage, files }: Ledger): void {
    this.write(LEDGER_FILE, JSON.stringify({ stage, files: [...files] }))
  }
}
