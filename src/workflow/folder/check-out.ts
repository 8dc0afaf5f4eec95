import { mkdirSync } from 'node:fs'
import { readObjects } from '../../git/read-objects.ts'
import { hashOf } from '../../util/hash.ts'
import { addWarning } from '../../util/warnings.ts'
import { cacheGraph } from '../graph/cache.ts'
import { stageFolder } from '../graph/graph.ts'
import { recordPath, STATE_FILE } from '../paths.ts'
import { artifactsInClone } from '../render.ts'
import { contestedBy } from '../state/artifacts.ts'
import { currentStage, type Intent } from '../state/intent.ts'
import { formatState, NO_STAGE } from '../state/state-file.ts'
import type { IntentFolder, Ledger } from './folder.ts'
import { damageOf, RECOVERY_FILE } from './recovery.ts'

/** A file that held a secret waits here while another version has its place, and returns if its own version does. */
const originalPath = (blob: string) => `.originals/${blob}`

/** Clears the way for the branch's version. False if the file has to stay as it is. */
function vacate(folder: IntentFolder, ledger: Ledger, path: string): boolean {
  const shown = recordPath(folder.id, path)
  const obstacle = folder.obstacleTo(path)
  if (obstacle) addWarning(`${shown} was not checked out: ${obstacle} is in the way.`)
  const bytes = folder.read(path)
  const known = ledger.files.get(path)
  if (!bytes) return !obstacle
  if (hashOf(bytes) !== known?.raw) {
    addWarning(`Kept your unsaved edits of ${shown}, which has also changed in the memory.`)
    return false
  }
  if (known.redacted) {
    if (folder.obstacleTo(originalPath(known.blob))) return false
    folder.write(originalPath(known.blob), bytes)
    addWarning(`Your unredacted version of ${shown} is kept as ${recordPath(folder.id, originalPath(known.blob))}.`)
  }
  return true
}

function checkOutArtifacts(folder: IntentFolder, ledger: Ledger, { artifacts }: Intent): void {
  for (const path of [...ledger.files.keys()]) {
    if (artifacts.has(path) || !vacate(folder, ledger, path)) continue
    folder.remove(path)
    ledger.files.delete(path)
  }
  // Deleting a losing version is how a conflict is settled, so that one file is not brought back.
  const isDue = ([path, blob]: [string, string]) =>
    ledger.files.get(path)?.blob !== blob || (!contestedBy(path) && !folder.read(path))
  const due = [...artifactsInClone(folder.repo, new Map([...artifacts].filter(isDue)))]
  const contents = readObjects(
    folder.repo,
    due.map(([, blob]) => blob),
  )
  for (const [at, [path, blob]] of due.entries()) {
    const original = folder.read(originalPath(blob))
    const content = original ?? contents[at]
    if (!content || !(folder.read(path)?.equals(content) || vacate(folder, ledger, path))) continue
    folder.write(path, content)
    ledger.files.set(path, { raw: hashOf(content), blob, redacted: original !== undefined })
  }
}

/**
 * Brings the folder up to date with the intent, never over unsaved edits. A damaged state file is
 * left as evidence unless it is to be rebuilt.
 */
export function checkOut(folder: IntentFolder, intent: Intent, { rebuild }: { rebuild: boolean }): void {
  folder.prepare()
  const ledger = folder.readLedger()
  const isDamaged = damageOf(folder, intent) !== undefined
  checkOutArtifacts(folder, ledger, intent)
  if (rebuild || !isDamaged) {
    folder.write(STATE_FILE, formatState(intent))
    ledger.stage = intent.progress.current ?? NO_STAGE
    if (isDamaged) folder.remove(RECOVERY_FILE)
  }
  folder.writeLedger(ledger)
  cacheGraph(folder.repo, intent.graph)

  const stage = currentStage(intent)
  const workplace = stage && stageFolder(stage) + (stage.ensemble ? '/contributions' : '')
  if (workplace && !folder.obstacleTo(`${workplace}/any`)) mkdirSync(folder.absolute(workplace), { recursive: true })
}
