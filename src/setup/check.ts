import type { Repo } from '../git/repo.ts'
import type { Clone } from '../memory/clone.ts'

export interface Finding {
  /** Only a `problem` makes `doctor` exit 1: something is being lost, or will be. */
  level: 'ok' | 'note' | 'warning' | 'problem'
  /** A whole sentence. */
  text: string
  /** What the user can do about it. */
  hint?: string
  /** What `doctor --fix` does about it. */
  fix?(): unknown
}

type Findings = Finding[] | Promise<Finding[]>

/** One thing that `doctor` looks at. It changes nothing, except in a finding's `fix`. */
export interface Check {
  /** One word, which labels its findings. */
  name: string
  /** Runs even when the configuration is bad. */
  ofRepo?(repo: Repo): Findings
  ofClone?(clone: Clone): Findings
}
