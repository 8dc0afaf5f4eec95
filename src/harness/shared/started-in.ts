import { isInside, spellingsOf } from './places.ts'

/** Tells whether the folder that a session recorded is one of these, or lies below one. */
export function startedIn(given: readonly string[]): (cwd: unknown) => boolean {
  const folders = spellingsOf(given).map((folder) => folder.normalize('NFC'))
  return (cwd) =>
    typeof cwd === 'string' && cwd !== '' && folders.some((folder) => isInside(folder, cwd.normalize('NFC')))
}
