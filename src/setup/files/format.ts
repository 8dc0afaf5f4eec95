import type { Installable } from '../../harness/harness.ts'
import { isFields } from '../../harness/shared/fields.ts'

/** Why a file must be left alone. The message completes a sentence that starts with the file's name. */
export class Unchangeable extends Error {}

export type Setting = Exclude<Installable, { kind: 'file' }>

/** A kind of settings file. Both directions change only Baton's own entries, and throw Unchangeable. */
export interface Format {
  /** `replaced` says that an entry of another version of Baton made way. */
  add(text: string, settings: readonly Setting[]): { text: string; replaced: boolean }
  /** `before` is the text that `init` found, where that is known. Undefined means that nothing is left. */
  remove(text: string, settings: readonly Setting[], before: string | undefined): string | undefined
}

const RUNS_BATON = /\bgit-baton(\.cmd)?(\\?"|\s+(hook|mcp)\b)|\bbaton(\\?")?\s+hook\s|\bbaton".{0,20}"mcp"/

/** Whether this value starts Baton, as this or any other version would have written it. */
export const runsBaton = (value: unknown): boolean => RUNS_BATON.test(JSON.stringify(value) ?? '')

/** Whether `found` has all that is `wanted`. Keys and hooks that the user has added do not count against it. */
export function covers(found: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    return Array.isArray(found) && wanted.every((item) => found.some((other) => covers(other, item)))
  }
  if (!isFields(wanted)) return found === wanted
  return isFields(found) && Object.entries(wanted).every(([key, value]) => covers(found[key], value))
}

export const takenBy = (setting: Setting): Unchangeable =>
  new Unchangeable(`already has a "${setting.at.join('.')}" that is not Baton's`)
