import type { Commit } from '../../git/commits.ts'
import type { HashedFile } from './hashed.ts'
import type { Edit } from './work.ts'

/**
 * What earlier commits have taken of the sessions' edits. A line counts for the first commit that has it and not for
 * those built on that one, so a person who copies or repeats an agent's line gets no link. Pure.
 */

export type Side = 'added' | 'removed'

interface Change {
  commit: Commit
  added: Set<number | undefined>
  removed: Set<number | undefined>
}

/** The earlier commits as one commit sees them: only its ancestors count. */
export interface Taken {
  hasLine(edit: Edit, fingerprint: number, side: Side): boolean
  hasFile(edit: Edit, path?: string): boolean
}

/** Git keeps whole seconds. */
const SECOND_MS = 1000

export class Committed {
  private readonly commits = new Map<string, Commit>()
  /** By path, oldest first. */
  private readonly changes = new Map<string, Change[]>()

  /** Call it for every commit, parents first. One that no session can concern needs no diff. */
  add(commit: Commit, diff: readonly HashedFile[] = []): void {
    this.commits.set(commit.id, commit)
    const files = new Map(diff.map((file) => [file.path, file]))
    for (const path of commit.files) {
      const { added = [], removed = [] } = files.get(path) ?? {}
      const change = {
        commit,
        added: new Set(added.map(({ loose }) => loose)),
        removed: new Set(removed.map(({ loose }) => loose)),
      }
      this.changes.set(path, [...(this.changes.get(path) ?? []), change])
    }
  }

  /** Keeps memory flat over a long history. */
  dropBefore(time: number): void {
    for (const [id, { committedAt }] of this.commits) if (committedAt < time) this.commits.delete(id)
    for (const [path, changes] of this.changes) {
      const kept = changes.filter(({ commit }) => this.commits.has(commit.id))
      if (kept.length > 0) this.changes.set(path, kept)
      else this.changes.delete(path)
    }
  }

  before(commit: Commit): Taken {
    const ancestors = new Set(commit.parents)
    for (const id of ancestors) for (const parent of this.commits.get(id)?.parents ?? []) ancestors.add(parent)
    const since = ({ at }: Edit, change: Change) =>
      change.commit.committedAt + SECOND_MS > at && ancestors.has(change.commit.id)
    return {
      hasLine: (edit, fingerprint, side) => {
        const last = this.changes
          .get(edit.path)
          ?.findLast(
            (change) => (change.added.has(fingerprint) || change.removed.has(fingerprint)) && since(edit, change),
          )
        return last?.[side].has(fingerprint) ?? false
      },
      // This goes by the author's date, since a rebase gives an old commit a new commit date.
      hasFile: (edit, path = edit.path) =>
        this.changes.get(path)?.some((change) => since(edit, change) && change.commit.authoredAt >= edit.at) ?? false,
    }
  }
}
