import { existsSync, lstatSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { workTreeStatePath } from '../../git/local-state.ts'
import { readRef } from '../../git/refs.ts'
import { findRepo, type Repo } from '../../git/repo.ts'
import { worktreeRoots } from '../../git/work-tree.ts'
import { Eraser } from '../../memory/forget/eraser.ts'
import type { Tombstone } from '../../memory/forget/tombstone.ts'
import { localPath } from '../../memory/local.ts'
import { MEMORY_REF } from '../../memory/paths.ts'
import { Snapshot } from '../../memory/snapshot.ts'
import { listFolder, readText, writeAtomically } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import { intentFolder, isIntentId, STATE_FILE, WORK_FOLDER } from '../paths.ts'
import { readIntent } from '../read.ts'
import { checkOut } from './check-out.ts'
import { IntentFolder } from './folder.ts'

/** Makes this clone's record folders, and its choices of workflow, follow a purge. Unsaved edits are never touched. */

const MAY_CHANGE_A_FOLDER = /^(field|line|file|name)-/

function followNewName(eraser: Eraser, path: string): void {
  const choice = readText(path)
  if (choice && eraser.withNewNames(choice) !== choice) writeAtomically(path, eraser.withNewNames(choice))
}

function removeSavedFiles(folder: IntentFolder): void {
  const saved = [...folder.readLedger().files].filter(([path, { raw }]) => hashOf(folder.read(path) ?? '') === raw)
  for (const path of [STATE_FILE, ...saved.map(([name]) => name)]) folder.remove(path)
  folder.writeLedger({ files: new Map() })
  const names = listFolder(folder.absolute())
  const holdsFiles = (path: string): boolean =>
    !lstatSync(path).isDirectory() || listFolder(path).some((name) => holdsFiles(join(path, name)))
  if (!names.some((name) => !name.startsWith('.ledger') && holdsFiles(folder.absolute(name)))) {
    rmSync(folder.absolute(), { recursive: true })
  }
}

function followInWorkTree(repo: Repo, memory: Snapshot, eraser: Eraser): void {
  followNewName(eraser, workTreeStatePath(repo, 'intent.json'))
  for (const id of listFolder(join(repo.root, WORK_FOLDER)).filter(isIntentId)) {
    const [old, folder] = [new IntentFolder(repo, id), new IntentFolder(repo, eraser.withNewNames(id))]
    if (old.obstacleTo(STATE_FILE)) continue
    if (!existsSync(folder.absolute())) renameSync(old.absolute(), folder.absolute())
    const intent = readIntent(memory, folder.id)
    if (intent) checkOut(folder, intent, { rebuild: true })
    else if (eraser.removes(intentFolder(id))) removeSavedFiles(folder)
  }
}

export function followPurge(repo: Repo, purged: readonly Tombstone[]): void {
  if (!purged.some(({ id }) => MAY_CHANGE_A_FOLDER.test(id))) return
  const eraser = new Eraser(purged)
  const memory = new Snapshot(repo, readRef(repo, MEMORY_REF))
  for (const name of listFolder(localPath(repo, 'intents'))) followNewName(eraser, localPath(repo, 'intents', name))
  for (const root of worktreeRoots(repo)) {
    const workTree = existsSync(root) ? findRepo(root) : undefined
    if (workTree?.commonDir === repo.commonDir) followInWorkTree(workTree, memory, eraser)
  }
}
