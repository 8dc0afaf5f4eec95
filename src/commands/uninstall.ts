import { join } from 'node:path'
import { readRef } from '../git/refs.ts'
import { requireRepo } from '../git/repo.ts'
import { MEMORY_REF, NOTES_REF } from '../memory/paths.ts'
import { undoInstall } from '../setup/install.ts'
import { listFolder } from '../util/files.ts'
import { isIntentId, WORK_FOLDER } from '../workflow/paths.ts'
import { setupReport } from './setup-report.ts'
import type { Action } from './shell/command.ts'

/**
 * It deletes the notes and the fetched copy too. Otherwise the notes would still show decisions,
 * and the copy would be read.
 */
const DELETE_MEMORY = `git for-each-ref --format="delete %(refname)" refs/baton ${NOTES_REF} "refs/remotes/*/baton/memory" | git update-ref --stdin`

function headline(changed: boolean, failed: boolean): string {
  if (failed) return 'Baton is off in this clone, but not all of it could be removed.'
  return changed ? 'Baton is removed from this clone.' : 'Baton is off in this clone. There was nothing to remove.'
}

export const uninstall: Action = async (args) => {
  const repo = requireRepo(process.cwd())
  const outcomes = await undoInstall(repo, { team: args.flag('team') })
  const memory = readRef(repo, MEMORY_REF)
    ? `The memory is kept, in ${MEMORY_REF}. To delete this clone's copy:\n  ${DELETE_MEMORY}`
    : 'The memory is always kept; this clone has stored none.'
  const hasRecords = listFolder(join(repo.root, WORK_FOLDER)).some(isIntentId)
  const kept = [memory, ...(hasRecords ? [`Workflows' files stay in ${WORK_FOLDER}/, which is yours to delete.`] : [])]
  return setupReport([...outcomes, ...kept.map((text) => ({ kind: 'note' as const, text }))], headline)
}
