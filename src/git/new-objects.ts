import fs from 'node:fs'
import { join } from 'node:path'
import { isatty } from 'node:tty'
import { messageOf, UserError } from '../util/errors.ts'
import { writeAtomically } from '../util/files.ts'
import { isGcRunning, packBlobs } from './packs.ts'
import { describeObjects, GITLINK_MODE, readObjects, TREE_MODE, type TreeEntry } from './read-objects.ts'
import { swapRef } from './refs.ts'
import type { Repo } from './repo.ts'
import { asLines, GitError, git, runGit } from './run.ts'
import { type GitSettings, setting } from './settings.ts'

interface CommitSpec {
  tree: string
  parents: readonly string[]
  message: string
  author: { name: string; email: string }
  /** For a commit that is written again: who wrote it first, and when. */
  firstAuthor?: { name: string; email: string; date: string }
  sign: boolean
  /** How long the signer may take, if less than usual. */
  maxWaitMs?: number
}

// isomorphic-git writes straight to an object's final name, where a kill would leave it truncated
// for good. This makes its writes atomic.
const safeFs = {
  promises: {
    ...fs.promises,
    writeFile: async (path: string, data: Uint8Array) => writeAtomically(path, data, { durable: true, mode: 0o444 }),
  },
}

/** The signer gets longer on a terminal, where someone may be typing a passphrase. */
const signerDeadlineMs = () => (isatty(0) ? 120_000 : 10_000)
const SECURE_ATTEMPTS = 20
const WORTH_A_PACK = 20

const typeOf = (mode: string) => (mode === TREE_MODE ? 'tree' : mode === GITLINK_MODE ? 'commit' : 'blob')

/** Retries a write, because `git gc` removes temporary files and empty object folders even as they are about to be used. */
async function retryIfGcInterferes<Result>(write: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await write()
    } catch (error) {
      if (attempt === SECURE_ATTEMPTS || !/no such file or directory/i.test(messageOf(error))) throw error
    }
  }
}

/** Writes objects with no index or work tree, and moves a ref to them only while they all exist. */
export class NewObjects {
  /** How to write each object again, should `git gc` prune it before a ref reaches it. */
  private readonly writers = new Map<string, () => Promise<string>>()
  /** isomorphic-git knows neither SHA-256 nor a group's permissions. */
  private readonly native: boolean

  constructor(
    readonly repo: Repo,
    settings: GitSettings,
  ) {
    this.native = setting(settings, 'extensions.objectformat') === 'sha256' || settings.has('core.sharedrepository')
  }

  /** The ids of all that was written. */
  get written(): string[] {
    return [...this.writers.keys()]
  }

  private async add(write: () => Promise<string>): Promise<string> {
    const oid = await retryIfGcInterferes(write)
    this.writers.set(oid, write)
    return oid
  }

  private hashObject(type: string, input: Buffer): string {
    return git(this.repo, ['-c', 'core.fsync=loose-object', 'hash-object', '-w', '-t', type, '--stdin'], { input })
  }

  blob(content: Buffer): Promise<string> {
    return this.add(async () => {
      if (this.native) return this.hashObject('blob', content)
      const { writeBlob } = await import('./in-process.ts')
      return writeBlob({ fs: safeFs, gitdir: this.repo.commonDir, blob: content })
    })
  }

  /** Writes texts whose ids are known. Many go into one pack, which is flushed once. */
  async texts(texts: readonly (readonly [oid: string, text: string])[]): Promise<void> {
    if (texts.length < WORTH_A_PACK) {
      for (const [, text] of texts) await this.blob(Buffer.from(text))
      return
    }
    await retryIfGcInterferes(async () => packBlobs(this.repo, [...new Map(texts).values()]))
    for (const [oid, text] of texts) this.writers.set(oid, async () => this.hashObject('blob', Buffer.from(text)))
  }

  tree(entries: ReadonlyMap<string, TreeEntry>): Promise<string> {
    const tree = [...entries].map(([path, { mode, oid }]) => ({ path, mode, oid, type: typeOf(mode) }) as const)
    return this.add(async () => {
      // isomorphic-git sorts by UTF-16 unit where git sorts by byte, so it gets only plain names.
      if (this.native || tree.some(({ path }) => !/^[\w.-]+$/.test(path))) {
        const input = tree.map(({ mode, type, oid, path }) => `${mode} ${type} ${oid}\t${path}\0`).join('')
        return git(this.repo, ['mktree', '-z', '--missing'], { input })
      }
      const { writeTree } = await import('./in-process.ts')
      return writeTree({ fs: safeFs, gitdir: this.repo.commonDir, tree })
    })
  }

  async commit(spec: CommitSpec): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      try {
        const oid = this.commitTree(spec)
        const [content] = readObjects(this.repo, [oid])
        if (!content) throw new GitError('git pruned a commit as soon as it was written.')
        this.writers.set(oid, async () => this.hashObject('commit', content))
        return oid
      } catch (error) {
        if (attempt === SECURE_ATTEMPTS || !(error instanceof GitError)) throw error
        await this.rewriteMissing()
      }
    }
  }

  private commitTree({ tree, parents, message, author, firstAuthor, sign, maxWaitMs }: CommitSpec): string {
    const settings = ['-c', 'i18n.commitEncoding=UTF-8', '-c', 'core.fsync=loose-object']
    // commit-tree ignores commit.gpgsign.
    const args = [...settings, 'commit-tree', ...(sign ? ['-S'] : []), ...parents.flatMap((id) => ['-p', id]), tree]
    const { status, stdout, stderr } = runGit(this.repo, args, {
      input: message,
      timeoutMs: sign ? Math.ceil(Math.min(signerDeadlineMs(), maxWaitMs ?? Number.POSITIVE_INFINITY)) || 1 : undefined,
      env: {
        GIT_AUTHOR_NAME: (firstAuthor ?? author).name,
        GIT_AUTHOR_EMAIL: (firstAuthor ?? author).email,
        GIT_AUTHOR_DATE: firstAuthor?.date, // a hook inherits the date of the user's commit
        GIT_COMMITTER_NAME: author.name,
        GIT_COMMITTER_EMAIL: author.email,
      },
    })
    if (status === 0) return stdout.toString().trim()
    if (!sign || /not a valid|unable to (write|create)/.test(stderr))
      throw new GitError(`git could not write a commit: ${stderr}`)
    throw new UserError(`The commit could not be signed: ${status === null ? 'the signer did not answer.' : stderr}`, {
      hint: 'commit.gpgsign is set. Unlock your key, then run `baton capture`.',
    })
  }

  /** Compare-and-swap. False means that another writer came first. */
  async publish(ref: string, commit: string, expected: string | undefined): Promise<boolean> {
    for (let attempt = 1; ; attempt++) {
      await this.protectFromGc()
      try {
        if (!swapRef(this.repo, ref, commit, expected)) return false
        break
      } catch (error) {
        if (attempt === SECURE_ATTEMPTS || !(await this.rewriteMissing())) throw error
      }
    }
    // A gc that started just before the ref moved does not know that it reaches these objects, so
    // they are checked again.
    await this.protectFromGc()
    return true
  }

  private async rewriteMissing(): Promise<boolean> {
    const found = describeObjects(this.repo, [...this.writers.keys()])
    const missing = [...this.writers.values()].filter((_, at) => !found[at])
    for (const write of missing) await retryIfGcInterferes(write)
    return missing.length > 0
  }

  /**
   * Rewrites pruned objects, and packs them while a gc is running: `gc --prune=now` never deletes
   * a pack newer than itself.
   */
  private async protectFromGc(): Promise<void> {
    for (let attempt = 0; attempt < SECURE_ATTEMPTS; attempt++) {
      const collecting = isGcRunning(this.repo)
      await this.rewriteMissing()
      if (!collecting || this.writers.size === 0) return
      const input = asLines([...this.writers.keys()])
      const pack = join(this.repo.commonDir, 'objects', 'pack', 'pack')
      if (runGit(this.repo, ['pack-objects', '-q', pack], { input }).status === 0) return
    }
    throw new GitError('git gc keeps pruning new objects. Try again when it has finished.')
  }
}
