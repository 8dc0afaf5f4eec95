import { readRef } from '../git/refs.ts'
import type { Clone } from '../memory/clone.ts'
import { MEMORY_REF } from '../memory/paths.ts'
import { isSetUp } from '../setup/agents.ts'
import { knownClones } from '../setup/global/clones.ts'
import { fromHome } from '../setup/global/folders.ts'
import { explain, UsageError, UserError } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { openClone } from '../worker/open-clone.ts'

export type FromRepository<Row> = Row & { repository: string }

/** The rows of every clone that has Baton, for `--global`. One that cannot be read costs a warning, not the others. */
export async function fromEveryClone<Row extends object>(
  read: (clone: Clone) => Promise<Row[]>,
): Promise<FromRepository<Row>[]> {
  const repos = knownClones()
  if (repos.length === 0) {
    throw new UserError('Baton knows of no repository that it works in.', {
      hint: 'Name the folder that holds them: baton init --global --under ~/code',
    })
  }
  const rows: FromRepository<Row>[] = []
  for (const repo of repos) {
    try {
      if (!isSetUp(repo) && !readRef(repo, MEMORY_REF)) continue
      rows.push(...(await read(await openClone(repo))).map((row) => ({ ...row, repository: repo.root })))
    } catch (error) {
      if (error instanceof UsageError) throw error
      addWarning(`Skipped ${fromHome(repo.root)}: ${explain(error)}`)
    }
  }
  return rows
}
