import { userInfo } from 'node:os'
import type { Config } from '../config/resolve.ts'
import type { Repo } from '../git/repo.ts'
import { type GitSettings, setting } from '../git/settings.ts'
import type { Redactor } from '../redact/redactor.ts'
import { oneLine } from '../util/text.ts'
import type { Draft } from './draft.ts'
import type { Tombstone } from './forget/tombstone.ts'

/** Brings derived files up to date with the facts that changed. The result may depend only on the draft's files. */
export type Renderer = (draft: Draft, changedPaths: readonly string[]) => void | Promise<void>

/** A repository, with how it is set up and who is using it. */
export interface Clone {
  repo: Repo
  settings: GitSettings
  config: Config
  person: Person
  redact: Redactor
  /** Renders `intents/`. It is handed in because the memory knows nothing of workflows. */
  renderIntents: Renderer
  /** Removes the copies of purged records that the layers above keep on this machine. */
  dropLocalCopies(purged: readonly Tombstone[]): Promise<void>
}

export interface Person {
  name: string
  email: string
}

/** Ends the address of someone who has given git none. */
export const NO_DOMAIN = '@localhost'

function loginName(): string {
  try {
    return userInfo().username
  } catch {
    return 'unknown'
  }
}

/** Git's author variables come second, because a hook inherits those of a commit that was only picked or amended. */
export function personOf(settings: GitSettings, env: NodeJS.ProcessEnv): Person {
  const tidy = (text: string | undefined) => oneLine(text ?? '').replace(/[<>]/g, '')
  const name = tidy(setting(settings, 'user.name') ?? env.GIT_AUTHOR_NAME) || loginName()
  const email = tidy(setting(settings, 'user.email') ?? env.GIT_AUTHOR_EMAIL ?? env.EMAIL)
  return { name, email: email || loginName() + NO_DOMAIN }
}

/** Records carry their author's name and address. The address says who it is. */
export const isBy = (record: { email: string }, person: Person): boolean =>
  record.email.toLowerCase() === person.email.toLowerCase()
