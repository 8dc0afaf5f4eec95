import { realpathSync, statSync } from 'node:fs'
import { join, posix, resolve } from 'node:path'
import { trackedFiles } from '../../git/work-tree.ts'
import type { Clone } from '../../memory/clone.ts'
import { NOT_TEXT, textOfFile } from '../../util/encoding.ts'
import { readBytes } from '../../util/files.ts'
import { LIMITS, overLimit } from '../../util/limits.ts'
import { oneLine } from '../../util/text.ts'
import { addWarning } from '../../util/warnings.ts'
import { type Part, renderListing } from './layout.ts'

const SHARE = 15

/** A committed config could otherwise have `.env`, or a link to a key, read out to the model. */
function isAllowed({ repo, config }: Clone, path: string): boolean {
  if (config.sources['brief.files'] !== 'committed') return true
  const inRepo = posix.normalize(path)
  return trackedFiles(repo, [inRepo]).length > 0 && realpathSync(join(repo.root, inRepo)) === join(repo.root, inRepo)
}

function faultOf(clone: Clone, path: string): string | undefined {
  const stat = statSync(resolve(clone.repo.root, path), { throwIfNoEntry: false })
  if (!stat?.isFile()) return 'there is no such file'
  if (stat.size > LIMITS.artifactBytes) return `it is ${overLimit('artifactBytes', stat.size)}`
  return isAllowed(clone, path) ? undefined : 'a committed config may name only a tracked file'
}

function briefedText(clone: Clone, path: string): string {
  const fault = faultOf(clone, path)
  const text = fault ? undefined : textOfFile(readBytes(resolve(clone.repo.root, path)) ?? Buffer.alloc(0))
  if (text === undefined) addWarning(`brief.files: ${path} is left out, because ${fault ?? `it ${NOT_TEXT}`}.`)
  return text ?? ''
}

/** The files in `brief.files`. */
export function fileParts(clone: Clone): Part[] {
  const paths = clone.config['brief.files']
  return paths.flatMap((path) => {
    const text = clone.redact(briefedText(clone, path)).trim()
    const listing = {
      heading: `# File ${oneLine(path).replace(/[<>]/g, '')}`,
      lines: text.split('\n'),
      rest: (count: number) => `(${count} more lines are in the file)`,
    }
    return text ? { share: SHARE / paths.length, render: (budget) => renderListing(listing, budget) } : []
  })
}
