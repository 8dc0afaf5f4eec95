import { isAbsolute, relative, sep } from 'node:path'

export const SLASH = '(?:/|\\\\{1,2})'
export const PATH_START = '(?<![\\w.~/\\\\-])(?:file://)?'
export const NAME_END = '(?![\\w-]|\\.\\w)'

export const isWindows = (path: string) => /^[A-Za-z]:|^\\\\/.test(path)
export const segmentsOf = (path: string) => path.split(/[/\\]+/)
export const escapedForRegExp = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')

/** Without a trailing slash, the longest first: a worktree may lie inside the main checkout. */
export const ordered = (roots: readonly string[]) =>
  roots
    .map((root) => root.replace(/[/\\]$/, ''))
    .filter((root) => root !== '')
    .sort((a, b) => b.length - a.length)

/** Paths under a root become relative to it. */
export function relativeToRoots(text: string, roots: readonly string[]): string {
  let result = text
  for (const root of ordered(roots)) {
    const source = `${PATH_START}${segmentsOf(root).map(escapedForRegExp).join(SLASH)}(?:(${SLASH})(?=[^\\s"'\`)])|${SLASH}|${NAME_END})`
    result = result.replace(new RegExp(source, isWindows(root) ? 'gi' : 'g'), (_, inside) => (inside ? '' : '.'))
  }
  return result
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** A path with forward slashes, and each folder above it. */
export const withFolders = (path: string): string[] =>
  path.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'))
