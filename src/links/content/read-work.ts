import type { Conversation } from '../../conversation/turn.ts'
import { readDiffs } from '../../git/line-diff.ts'
import { existingCommits } from '../../git/reach.ts'
import { worktreeRoots } from '../../git/work-tree.ts'
import type { Clone } from '../../memory/clone.ts'
import type { Snapshot } from '../../memory/snapshot.ts'
import { readUnlinks } from '../../memory/unlinks.ts'
import { type NamedSession, named } from '../../sessions/current.ts'
import { isForeign, readSource, rootsOf } from '../../sessions/read-transcript.ts'
import { readSeen } from '../../sessions/seen.ts'
import type { Source } from '../../sessions/sources.ts'
import { explain } from '../../util/errors.ts'
import { isInside } from '../../util/roots.ts'
import { addWarning } from '../../util/warnings.ts'
import { hashed } from './hashed.ts'
import { type Work, withoutLines, workOf } from './work.ts'

/** A session on this machine, with its edits. */
export interface Worked extends NamedSession {
  source: Source
  conversation: Conversation
  roots: string[]
  work: Work
}

/** The lines of a commit that was unlinked are no evidence, or its squash would be linked again. */
function withoutUnlinkedLines({ repo }: Clone, work: Work, unlinked: readonly string[]): Work {
  if (unlinked.length === 0) return work
  const files = hashed([...readDiffs(repo, existingCommits(repo, unlinked)).values()].flat())
  return withoutLines(
    work,
    new Set(files.flatMap(({ added, removed }) => [...added, ...removed].map(({ loose }) => loose))),
  )
}

/** `isHere` says that the commit in question was made in this worktree. A transcript that cannot be read is left out. */
export async function readWork(
  clone: Clone,
  memory: Snapshot,
  sources: readonly Source[],
  { isHere = false } = {},
): Promise<Worked[]> {
  if (sources.length === 0) return []
  const { repo } = clone
  const unlinks = readUnlinks(memory)
  const worktrees = isHere ? worktreeRoots(repo).sort((a, b) => b.length - a.length) : []
  const isElsewhere = (path: string) => (worktrees.find((root) => isInside(root, path)) ?? repo.root) !== repo.root
  const all: Worked[] = []
  for (const source of sources) {
    const conversation = await readSource(clone, source).catch((error) => addWarning(explain(error)))
    if (!conversation || isForeign(clone, conversation)) continue
    const session = named(source)
    const roots = rootsOf(clone, source, conversation)
    const undatedAt = readSeen(repo, source)?.firstHookAt ?? source.modifiedAt
    const work = workOf(conversation.turns, { session: session.name, roots, undatedAt, isElsewhere })
    const unlinked = unlinks.flatMap((unlink) => (unlink.session === session.name ? unlink.commit : []))
    all.push({ ...session, source, conversation, roots, work: withoutUnlinkedLines(clone, work, unlinked) })
  }
  return all
}
