import { existsSync } from 'node:fs'
import { remoteNames } from '../git/remote.ts'
import type { Clone } from '../memory/clone.ts'
import { readTips } from '../memory/intake.ts'
import { localPath } from '../memory/local.ts'
import { memoryRemote, sharedRemote } from '../memory/remote.ts'
import { writeAtomically } from '../util/files.ts'
import { isAdopted } from './coverage.ts'

/** One sentence, once in a clone, for someone whose team uses Baton and who shares nothing with it. */
export function takeSharingNotice(clone: Clone): string | undefined {
  const { repo, settings } = clone
  const told = localPath(repo, 'sharing-told')
  if (sharedRemote(clone) || remoteNames(settings).length === 0 || existsSync(told)) return undefined
  const teamShares = readTips(clone).theirs !== undefined
  // Hooks that run where nobody set Baton up came with the code.
  const cameWithCode = !isAdopted(repo) && !existsSync(localPath(repo, 'installed.json'))
  if (!teamShares && !cameWithCode) return undefined
  writeAtomically(told, '')
  return teamShares
    ? `Your team shares Baton's memory on ${memoryRemote(clone)}, but yours stays in this clone. To share it: baton init --share`
    : "This repository has Baton's hooks, and your memory stays in this clone. To share it, on the remote that your team uses for it: baton init --share REMOTE"
}
