import { userInfo } from 'node:os'
import { type GitSettings, setting } from '../git/settings.ts'
import { oneLine } from '../util/text.ts'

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
