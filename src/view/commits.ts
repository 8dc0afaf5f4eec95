import { listBranches } from '../git/branches.ts'
import { describeCommits } from '../git/file-history.ts'
import { existingCommits, reachedFrom } from '../git/reach.ts'
import type { Clone } from '../memory/clone.ts'
import { Time } from '../memory/fields.ts'
import { readLinks } from '../memory/links.ts'
import type { SessionRow } from '../memory/sessions.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { groupBy } from '../util/collections.ts'
import { oneLine } from '../util/text.ts'
import { redactedLine } from '../workflow/context.ts'
import type { Entry } from './model.ts'

/** The commits that are linked to a session. One that was amended, rebased or squashed away gives way to its copy. */
export function commitEntries(clone: Clone, memory: Snapshot, rows: readonly SessionRow[]): Entry[] {
  const { repo } = clone
  const sessions = new Map(rows.map((row) => [row.name, row]))
  const links = readLinks(memory)
  const byCommit = groupBy(links, ({ commit }) => commit)
  const known = new Map(
    describeCommits(repo, existingCommits(repo, [...byCommit.keys()])).map((each) => [each.id, each]),
  )
  const copied = new Set(links.flatMap(({ from }) => from ?? []))
  const tips = listBranches(repo).map(({ tip }) => tip)
  // A copy that was linked by its own content names no original, but has the same author and date.
  const twins = [...groupBy(links, ({ authored, commit }) => authored ?? commit).values()]
    .map((own) => [...new Set(own.map(({ commit }) => commit))])
    .filter(({ length }) => length > 1)
  const kept = reachedFrom(
    repo,
    tips,
    [...copied, ...twins.flat()].filter((id) => known.has(id)),
  )
  for (const id of twins.filter((ids) => ids.some((twin) => kept.has(twin))).flat()) copied.add(id)

  return [...byCommit].flatMap(([id, own]): Entry[] => {
    const [link] = own
    if (!link || (copied.has(id) && !kept.has(id))) return []
    const commit = known.get(id)
    const session = sessions.get(link.session)
    return [
      {
        kind: 'commit',
        id,
        time: Time.safeParse(commit?.time).data ?? link.time,
        author: commit ? oneLine(commit.author) : (session?.author ?? 'unknown'),
        agent: session?.agent,
        // A subject comes from the code's history, so nothing has redacted it yet.
        text: commit ? redactedLine(clone, commit.subject) : (session?.title ?? id),
        tags: commit ? undefined : ['not in this clone'],
        files: link.files,
        related: own.flatMap((each) => [each.session, ...each.decisions]),
      },
    ]
  })
}
