import { join } from 'node:path'
import { readRef } from '../git/refs.ts'
import { requireRepo } from '../git/repo.ts'
import { MEMORY_REF, NOTES_REF } from '../memory/paths.ts'
import { outsideHooks } from '../setup/agents.ts'
import { dropFolders, uninstallGlobally } from '../setup/global/install.ts'
import { undoInstall } from '../setup/install.ts'
import { UsageError } from '../util/errors.ts'
import { listFolder } from '../util/files.ts'
import { isIntentId, WORK_FOLDER } from '../workflow/paths.ts'
import { setupReport } from './setup-report.ts'
import type { Action, Arguments, Report } from './shell/command.ts'

/**
 * It deletes the notes and the fetched copy too. Otherwise the notes would still show decisions,
 * and the copy would be read.
 */
const DELETE_MEMORY = `git for-each-ref --format="delete %(refname)" refs/baton ${NOTES_REF} "refs/remotes/*/baton/memory" | git update-ref --stdin`

function headline(changed: boolean, failed: boolean): string {
  if (failed) return 'Baton is off in this clone, but not all of it could be removed.'
  return changed ? 'Baton is removed from this clone.' : 'Baton is off in this clone. There was nothing to remove.'
}

async function uninstallGlobal(args: Arguments): Promise<Report> {
  if (args.flag('team')) throw new UsageError('--team is for one clone, and cannot go with --global.')
  const folders = args.texts('under')
  const outcomes = folders.length > 0 ? await dropFolders(folders) : await uninstallGlobally()
  const text = "Every repository's memory is kept. A clone that `baton init` set up by itself stays set up."
  return setupReport([...outcomes, { kind: 'note', text }], (changed, failed) => {
    if (failed) return 'Not all of the global set-up could be removed. Mend what is named below and run this again.'
    if (folders.length > 0) return `${folders.join(', ')} is no longer part of the global set-up.`
    return changed ? 'The global set-up is removed.' : 'There is no global set-up to remove.'
  })
}

export const uninstall: Action = async (args) => {
  if (args.flag('global')) return uninstallGlobal(args)
  if (args.flag('under')) throw new UsageError('--under goes with --global.')
  const repo = requireRepo(process.cwd())
  const outcomes = await undoInstall(repo, { team: args.flag('team') })
  const memory = readRef(repo, MEMORY_REF)
    ? `The memory is kept, in ${MEMORY_REF}. To delete this clone's copy:\n  ${DELETE_MEMORY}`
    : 'The memory is always kept; this clone has stored none.'
  const hasRecords = listFolder(join(repo.root, WORK_FOLDER)).some(isIntentId)
  const isOptOut = (await outsideHooks(repo)).size > 0
  const kept = [
    ...(isOptOut ? ['Your global set-up and plugins now pass over this clone. `baton init` opts it in again.'] : []),
    memory,
    ...(hasRecords ? [`Workflows' files stay in ${WORK_FOLDER}/, which is yours to delete.`] : []),
  ]
  return setupReport([...outcomes, ...kept.map((text) => ({ kind: 'note' as const, text }))], headline)
}
