import { lstatSync } from 'node:fs'
import { worktreeRoots } from '../../git/work-tree.ts'
import type { Redactor } from '../../redact/redactor.ts'
import { NOT_TEXT, textOfFile } from '../../util/encoding.ts'
import { listFolder } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import { LIMITS, overLimit } from '../../util/limits.ts'
import { relativeToRoots } from '../../util/roots.ts'
import { addWarning } from '../../util/warnings.ts'
import { hasArtifact } from '../guidance.ts'
import { isArtifactPath, isReserved, recordPath, STATE_FILE } from '../paths.ts'
import type { Intent } from '../state/intent.ts'
import type { IntentFolder, Ledger } from './folder.ts'

/** A file that differs from what Baton last knew of it. */
export interface LocalEdit {
  path: string
  /** The blob that the file started from. */
  replaces?: string
  /** Missing when the file was deleted. The text is redacted, with paths relative to the repository. */
  content?: { text: string; raw: string; redacted: boolean }
}

/** The text files of the folder. Whatever cannot be an artifact is named in a warning. */
function textFiles(folder: IntentFolder, redact: Redactor, inside = ''): [string, Buffer, string][] {
  return listFolder(folder.absolute(inside)).flatMap((name) => {
    const path = inside + name
    const found = lstatSync(folder.absolute(path), { throwIfNoEntry: false })
    const leaveOut = (reason: string) => {
      addWarning(`Left out ${recordPath(folder.id, redact(path))}: ${reason}.`)
      return []
    }
    if (!found || name.startsWith('tmp_obj_')) return []
    if (isReserved(path)) return path === STATE_FILE || path.startsWith('.') ? [] : leaveOut('Baton uses that name')
    if (found.isSymbolicLink()) return leaveOut('it is a symlink')
    if (!isArtifactPath(path)) return leaveOut('its name would not be safe on every system')
    if (redact(path) !== path) return leaveOut('its name holds a secret')
    if (found.isDirectory()) return textFiles(folder, redact, `${path}/`)
    if (found.size > LIMITS.artifactBytes) return leaveOut(`it is ${overLimit('artifactBytes', found.size)}`)
    const bytes = folder.read(path)
    if (!bytes) return leaveOut('it is not an ordinary file')
    const text = textOfFile(bytes)
    return text === undefined ? leaveOut(`it ${NOT_TEXT}`) : [[path, bytes, text]]
  })
}

/** A root of one segment, such as `/app`, is left out: in a document it may as well be a route or a container's folder. */
const rootsOf = ({ repo }: IntentFolder) => worktreeRoots(repo).filter((root) => !/^\/[^/]*$/.test(root))

/** What changed in this folder. A file that is only out of date has not changed, so it reverts nobody's edit. */
export function localEdits(folder: IntentFolder, ledger: Ledger, redact: Redactor): LocalEdit[] {
  folder.assertUsable()
  const written = textFiles(folder, redact).flatMap(([path, bytes, original]): LocalEdit[] => {
    const known = ledger.files.get(path)
    const raw = hashOf(bytes)
    if (raw === known?.raw) return []
    const text = relativeToRoots(redact(original), rootsOf(folder))
    return [{ path, replaces: known?.blob, content: { text, raw, redacted: text !== original } }]
  })
  // A folder with no state file was emptied by cleaning the work tree, so its missing files do not count as deleted.
  if (!folder.read(STATE_FILE)) return written
  const deleted = [...ledger.files].filter(([path]) => !folder.obstacleTo(path) && !folder.read(path))
  return [...written, ...deleted.map(([path, { blob }]) => ({ path, replaces: blob }))]
}

/** The artifacts that have something in them, counting edits that are not saved yet. */
export function filesOnHand(folder: IntentFolder, intent: Intent, redact: Redactor): string[] {
  const files = new Set([...intent.artifacts.keys()].filter(hasArtifact(intent)))
  for (const { path, content } of localEdits(folder, folder.readLedger(), redact)) {
    if (content?.text) files.add(path)
    else files.delete(path)
  }
  return [...files]
}
