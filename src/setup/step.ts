import type { Repo } from '../git/repo.ts'
import type { Harness } from '../harness/harness.ts'
import type { Clone } from '../memory/clone.ts'
import type { Manifest } from './files/manifest.ts'

/** One line of what `init` or `uninstall` reports. What was already in place has none. */
export type Outcome =
  /** `subject` is a path or a git setting, and `detail` what it is for. */
  | { kind: 'change'; action: 'created' | 'updated' | 'set' | 'removed' | 'restored'; subject: string; detail: string }
  /** Something was not done. The reason is a whole sentence. A `fault` makes the command exit 1. */
  | { kind: 'left-out'; subject: string; reason: string; fault: boolean }
  /** What the user must still do or know, as a whole sentence. */
  | { kind: 'note'; text: string }

/** `rest` completes a sentence that starts with the subject. */
export const leftOut = (subject: string, rest: string, fault = false): Outcome => ({
  kind: 'left-out',
  subject,
  reason: `${subject} ${rest}`,
  fault,
})

export const hasFault = (outcomes: readonly Outcome[]): boolean =>
  outcomes.some((outcome) => outcome.kind === 'left-out' && outcome.fault)

export interface InitOptions {
  /** Those to write files for. With none, the clone relies on a global set-up or a plugin. */
  agents: readonly Harness[]
  team: boolean
  llm?: string
  sharing?: {
    /** The remote to share with, if that was asked for. */
    remote?: string
    /** Says something at once, before the step acts. */
    tell(text: string): void
    /** Missing where nobody can answer. */
    ask?(question: string): Promise<boolean>
  }
}

export interface Installation extends InitOptions {
  clone: Clone
  manifest: Manifest
}

/** It has no clone, because a bad configuration must not stand in the way of uninstalling. */
export interface Removal {
  repo: Repo
  manifest: Manifest
  /** Also take Baton out of committed files that this clone did not write. */
  team: boolean
}

/** One part of setting a clone up. Running it again changes nothing. */
export interface Step {
  install?(installation: Installation): Outcome[] | Promise<Outcome[]>
  uninstall?(removal: Removal): Outcome[] | Promise<Outcome[]>
}
