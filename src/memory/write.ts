import { NewObjects } from '../git/new-objects.ts'
import { readRef } from '../git/refs.ts'
import { signsCommits } from '../git/settings.ts'
import type { Clone } from './clone.ts'
import { Draft } from './draft.ts'
import { assertWritable, FOUNDING_FILES, formatOf } from './format.ts'
import { readMemory } from './intake.ts'
import { commitMessage, type Description } from './message.ts'
import { MEMORY_REF } from './paths.ts'
import { Snapshot } from './snapshot.ts'
import { untilSwapped, writeDraftTree } from './swap.ts'
import { tidyObjects } from './tidy.ts'

/** Edits the draft and describes the commit, or returns undefined to commit nothing. It runs again after a race. */
type Change = (draft: Draft) => Description | undefined | Promise<Description | undefined>

interface PlannedChange<Plan> {
  /** Reads the draft and edits nothing. It runs again after a race. */
  plan(draft: Draft): Plan | Promise<Plan>
  /** Edits the draft and describes the commit, or returns undefined to commit nothing. */
  apply(draft: Draft, plan: Plan): ReturnType<Change>
}

/** The one way to add to the memory. Returns the plan that was carried out, and the memory as it left it. */
export async function commitPlan<Plan>(
  clone: Clone,
  change: PlannedChange<Plan>,
): Promise<{ plan: Plan; memory: Snapshot }> {
  const seen = await readMemory(clone)
  return untilSwapped(clone, async () => {
    const base = new Snapshot(clone.repo, readRef(clone.repo, MEMORY_REF))
    const format = formatOf(base)
    assertWritable(format)
    if (seen.tip !== base.tip) assertWritable(formatOf(seen))
    const draft = new Draft(clone, base)
    const plan = await change.plan(draft)
    const description = await change.apply(draft, plan)
    if (!description || draft.edits.size === 0) return { plan, memory: base }
    if (draft.forgotten().size > 0) (await import('./forget/erase-draft.ts')).eraseFromEdits(draft)
    if (format === undefined) for (const [path, text] of Object.entries(FOUNDING_FILES)) draft.write(path, text)

    const objects = new NewObjects(clone.repo, clone.settings)
    const commit = await objects.commit({
      tree: await writeDraftTree(clone, objects, draft),
      parents: base.tip ? [base.tip] : [],
      message: commitMessage(description, draft.appended, draft.clock),
      author: clone.person,
      sign: signsCommits(clone.settings),
    })
    if (!(await objects.publish(MEMORY_REF, commit, base.tip))) return false
    tidyObjects(clone.repo)
    return { plan, memory: new Snapshot(clone.repo, commit) }
  })
}

/** For a change that needs no plan. Returns the memory as the change left it. */
export const commitChange = async (clone: Clone, change: Change): Promise<Snapshot> =>
  (await commitPlan(clone, { plan: () => undefined, apply: (draft) => change(draft) })).memory
