import type { Repo } from '../../git/repo.ts'
import { clip, oneLine } from '../../util/text.ts'
import { recordPath, STATE_FILE } from '../paths.ts'
import type { Intent } from '../state/intent.ts'
import { fieldOf, formatFields, NO_STAGE, stageInStateFile } from '../state/state-file.ts'
import { IntentFolder } from './folder.ts'

/** The breadcrumb that is left before a compaction, and the check of the state file against it. */

export const RECOVERY_FILE = '.recovery.md'

const movesOf = ({ steps, lost }: Intent) => steps.length + lost.length
const shown = (stage: string) => clip(oneLine(stage), 64)

function stateFileFault(folder: IntentFolder, intent: Intent): string | undefined {
  const text = folder.readText(STATE_FILE)
  if (text === undefined) return undefined
  const stage = stageInStateFile(text)
  if (!stage) return 'it has lost its stage or its checklist'
  const current = intent.progress.current ?? NO_STAGE
  // A file that is merely behind the branch still says what Baton last wrote in it.
  if (stage === current || stage === folder.readLedger().stage) return undefined
  return `it is at ${shown(stage)}, the audit trail is at ${current}, and no event explains the difference`
}

function breadcrumbFault(folder: IntentFolder, intent: Intent): string | undefined {
  const breadcrumb = folder.readText(RECOVERY_FILE) ?? ''
  const stage = fieldOf(breadcrumb, 'Stage')
  const current = intent.progress.current ?? NO_STAGE
  if (!stage || stage === current || movesOf(intent) > Number(fieldOf(breadcrumb, 'Moves'))) return undefined
  return `the stage was ${shown(stage)} before the last compaction and is now ${current}, and no event explains the change`
}

/** The warning, if the state file cannot be trusted. */
export function damageOf(folder: IntentFolder, intent: Intent): string | undefined {
  const fault = stateFileFault(folder, intent) ?? breadcrumbFault(folder, intent)
  return (
    fault &&
    `Possible corruption of ${recordPath(intent.id, STATE_FILE)}: ${fault}. ` +
      'Recommended: redo the stage with `baton flow redo`. To only rebuild the file: `baton flow resume --rebuild`.'
  )
}

export function leaveBreadcrumb(repo: Repo, intent: Intent): void {
  const folder = new IntentFolder(repo, intent.id)
  folder.prepare()
  const fault = folder.read(STATE_FILE) ? stateFileFault(folder, intent) : 'it is missing'
  const fields = formatFields({
    Time: new Date().toISOString(),
    Stage: intent.progress.current ?? NO_STAGE,
    'State file': fault ? `invalid (${fault})` : 'valid',
    Moves: movesOf(intent),
  })
  folder.write(RECOVERY_FILE, `# Before the last compaction\n\n${fields}\n`)
}
