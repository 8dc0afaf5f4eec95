import { resolveCommit } from '../../git/refs.ts'
import type { Repo } from '../../git/repo.ts'
import { switchToNewBranch } from '../../git/work/branch.ts'
import { uncommittedPaths } from '../../git/work-tree.ts'
import { MEMORY_REF } from '../../memory/paths.ts'
import { UserError } from '../../util/errors.ts'
import { oneLine } from '../../util/text.ts'
import { commitDecision } from '../commit.ts'
import type { WorkflowContext } from '../context.ts'
import type { Moment } from '../history.ts'
import { artifactsInClone } from '../render.ts'
import { changesBetween } from '../state/artifacts.ts'

const SHOWN_PATHS = 5

/** The commit to check out, once it is sure that nothing would be lost. */
export function codeToCheckOut(repo: Repo, recorded: string | undefined): string {
  const dirty = uncommittedPaths(repo)
  if (dirty.length > 0) {
    const names = oneLine(dirty.slice(0, SHOWN_PATHS).join(', '))
    throw new UserError(`--code needs a clean work tree, and this one is dirty with uncommitted changes: ${names}.`, {
      hint: 'Commit or stash them first.',
    })
  }
  if (!recorded) throw new UserError('That snapshot was taken before the first commit, so it has no code.')
  const commit = resolveCommit(repo, recorded)
  if (commit) return commit
  throw new UserError(`The code of that snapshot, ${oneLine(recorded)}, is not in this clone.`, {
    hint: 'Fetch it, or ask its author to push it.',
  })
}

/** Returns a sentence that says what it did. */
export function checkOutCode(repo: Repo, id: string, recorded: string | undefined): string {
  const commit = codeToCheckOut(repo, recorded)
  const short = commit.slice(0, 7)
  return `Checked out ${short} on the new branch ${switchToNewBranch(repo, `flow-${id}-${short}`, commit)}.`
}

/** Going back is one more event, so going back can itself be undone. */
export async function restore(context: WorkflowContext, { past, label, code }: Moment, withCode: boolean) {
  const { repo } = context.clone
  const switched = withCode ? [checkOutCode(repo, past.id, code)] : []
  const { after } = await commitDecision(context, past.id, ({ artifacts }) => ({
    move: { type: 'intent.restored', progress: past.progress, moment: label },
    changes: changesBetween(artifacts, artifactsInClone(repo, past.artifacts, new Set(artifacts.values()))),
  }))
  const undo = resolveCommit(repo, `${MEMORY_REF}~1`)?.slice(0, 12)
  const said = [
    `Restored the state and the artifacts of ${label}.`,
    ...switched,
    `To undo it: baton flow resume --at ${undo}`,
  ]
  return { intent: after, said: said.join('\n') }
}
