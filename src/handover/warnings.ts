import { listAuthors } from '../git/authors.ts'
import type { Repo } from '../git/repo.ts'
import { dirtySubmodules, unpushedSubmodules } from '../git/work/snapshot.ts'
import type { Clone } from '../memory/clone.ts'
import { isRecipient } from '../memory/handovers.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { didYouMean } from '../util/suggest.ts'
import { oneLine } from '../util/text.ts'

/** What may keep a handover from arriving whole. None of it stops one: a new teammate has committed nothing yet. */

export function recipientWarnings({ repo, person }: Clone, memory: Snapshot, to: string): string[] {
  const people = [person, ...listAuthors(repo, ['--branches', '--remotes', ...(memory.tip ? [memory.tip] : [])])]
  if (people.some((each) => isRecipient(to, each))) return []
  const forms = people.flatMap(({ name, email }) =>
    [...name.split(' '), email].map((form) => oneLine(form).toLowerCase()),
  )
  const guess = didYouMean(to, [...new Set(forms)])
  return [
    `Nobody who has committed here goes by "${to}", so the handover may be announced to nobody.${guess ? ` ${guess}` : ''}`,
  ]
}

export const submoduleWarnings = (repo: Repo): string[] => [
  ...dirtySubmodules(repo).map(
    (path) => `The uncommitted work in the submodule ${oneLine(path)} does not travel. Commit and push it there.`,
  ),
  ...unpushedSubmodules(repo).map(
    (path) =>
      `The submodule ${oneLine(path)} is at a commit that its remotes lack, which does not travel. Push it there.`,
  ),
]
