import { join } from 'node:path'
import { readBytes } from '../../util/files.ts'
import { hashOf } from '../../util/hash.ts'
import { realPath } from './disk.ts'
import { bytesBefore, type Manifest } from './manifest.ts'
import { appendLines, lineEndOf } from './saved-text.ts'

const BEGIN = '# >>> baton: files of this clone alone. `baton uninstall` removes this block.'
const END = '# <<< baton'
const BLOCK = /^# >>> baton\b.*\r?\n([\s\S]*?)^# <<< baton\b.*(\r?\n)?/m

export const excludeFile = (commonDir: string): string => realPath(join(commonDir, 'info', 'exclude'))

export const patternOf = (gitPath: string): string => `/${gitPath.replace(/[\\*?[\]]| $/g, '\\$&')}`

// Latin-1 keeps whatever bytes the user's own lines have.
const asBytes = (text: string) => Buffer.from(text).toString('latin1')

/** Hides and reveals files in Baton's block of info/exclude. Returns whether that changed anything. */
export function updateExcludes(path: string, manifest: Manifest, hide: string[], reveal: string[]): boolean {
  const found = readBytes(path)
  const text = found?.toString('latin1') ?? ''
  const listed = BLOCK.exec(text)?.[1]?.split(/\r?\n/).filter(Boolean) ?? []
  const revealed = reveal.map(patternOf).map(asBytes)
  const patterns = [...new Set([...listed, ...hide.map(patternOf).map(asBytes)])].filter(
    (one) => !revealed.includes(one),
  )
  if (patterns.join() === listed.join()) return false

  const block = patterns.length > 0 ? [BEGIN, ...patterns, END, ''].join('\n') : ''
  const hadBlock = BLOCK.test(text)
  const updated = hadBlock
    ? text.replace(BLOCK, () => block.replaceAll('\n', lineEndOf(text)))
    : appendLines(text, block)
  manifest.write(path, found, Buffer.from(updated, 'latin1'), { exact: !hadBlock })
  return true
}

/** Returns whether there was a block. */
export function removeExcludes(path: string, manifest: Manifest, commonDir: string): boolean {
  const found = readBytes(path)
  if (!found) return false
  const text = found.toString('latin1')
  const written = manifest.written(path)
  if (written?.after === hashOf(found)) manifest.restore(path, bytesBefore(written), commonDir)
  else if (BLOCK.test(text)) manifest.restore(path, Buffer.from(text.replace(BLOCK, ''), 'latin1'), commonDir)
  return BLOCK.test(text)
}
