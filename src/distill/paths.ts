import type { Turn } from '../conversation/turn.ts'
import { isWindows, NAME_END, ordered, PATH_START, relativeToRoots, SLASH, segmentsOf } from '../util/roots.ts'

const HOME = new RegExp(
  `${PATH_START}(?:/(?:home|Users|var/home|mnt/[a-z]/Users)/[\\w.-]*\\w|/root|[A-Za-z]:${SLASH}Users${SLASH}[\\w.-]*\\w)${NAME_END}`,
  'g',
)

/** Paths under a root become relative to it, and what is left of a home folder becomes `~`. */
export const relativeText = (text: string, roots: readonly string[]): string =>
  /[/\\]/.test(text) ? relativeToRoots(text, roots).replace(HOME, '~') : text

function normalised(path: string): string {
  const kept: string[] = []
  for (const segment of isWindows(path) ? segmentsOf(path) : path.split(/\/+/)) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop()
    else if (segment !== '.') kept.push(segment)
  }
  return kept.join('/')
}

function relativePath(path: string, roots: readonly string[]): string | undefined {
  const whole = normalised(path)
  if (!isWindows(path) && !/^[/~]/.test(path)) return /^\.\.(?:\/|$)/.test(whole) ? undefined : whole
  const fold = (text: string) => (isWindows(path) ? text.toLowerCase() : text)
  const root = roots.find((candidate) => fold(whole).startsWith(`${fold(candidate)}/`))
  return root === undefined ? undefined : whole.slice(root.length + 1)
}

/** The files that the turns edited, once each, in the order of their first edit. Those outside the roots are left out. */
export function editedFiles(turns: readonly Turn[], roots: readonly string[]): string[] {
  const bases = ordered(roots).map(normalised)
  const paths = new Set(
    turns.flatMap(({ entries }) => entries.flatMap((entry) => (entry.kind === 'edit' ? entry.path : []))),
  )
  return [...new Set([...paths].flatMap((path) => relativePath(path, bases) || []))]
}
