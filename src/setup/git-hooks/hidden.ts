import type { Repo } from '../../git/repo.ts'
import { readBytes } from '../../util/files.ts'
import { overwrite } from '../files/disk.ts'
import { excludeFile, patternOf } from '../files/exclude.ts'

/** A hook that Baton puts in a folder of the work tree is listed in info/exclude, which is also how it is found again. */

const COMMENT = "# Baton's git hook, in this clone alone. `baton uninstall` removes this line and the next."
const ENTRY = /^# Baton's git hook\b.*\r?\n\/(.*)\r?\n?/gm

// Latin-1 keeps whatever bytes the user's own lines have.
const readExcludes = (repo: Repo) => readBytes(excludeFile(repo.commonDir))?.toString('latin1') ?? ''

/** Paths from the top of a work tree. */
export const hiddenHooks = (repo: Repo): string[] =>
  [...readExcludes(repo).matchAll(ENTRY)].map(([, pattern = '']) =>
    Buffer.from(pattern, 'latin1').toString().replace(/\\(.)/g, '$1'),
  )

export function setHiddenHooks(repo: Repo, gitPaths: readonly string[]): void {
  const rest = readExcludes(repo).replace(ENTRY, '')
  const entries = gitPaths.map((path) => `${COMMENT}\n${patternOf(path)}\n`).join('')
  const gap = entries && /[^\n]/.test(rest.slice(-1)) ? '\n' : ''
  overwrite(excludeFile(repo.commonDir), Buffer.concat([Buffer.from(rest + gap, 'latin1'), Buffer.from(entries)]))
}
