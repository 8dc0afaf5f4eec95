import type { Repo } from '../repo.ts'
import { withScratch } from './scratch.ts'
import { readWork } from './snapshot.ts'

/**
 * An id of the files on the disk, untracked ones included and ignored ones not. Staging or committing them leaves
 * it as it is. Nothing is written to the repository.
 */
export const workFingerprint = (repo: Repo, leftOut: readonly string[]): string =>
  withScratch(repo, { quarantine: true }, (scratch) => {
    readWork(scratch, undefined)
    scratch.setEntries(leftOut.map((path) => [path, undefined]))
    return scratch.run(['write-tree'])
  })
