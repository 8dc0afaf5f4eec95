import { existsSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { HARNESSES } from '../harness/registry.ts'
import { sessionVariables } from '../harness/shell-session.ts'
import { localPath } from '../memory/local.ts'
import { readText, writeAtomically } from '../util/files.ts'
import type { SessionRef } from './session-ref.ts'

/**
 * A line that git's hook prints after a session's first commit, so that the agent reads it in that command's output.
 * It waits in a file, which is emptied once it is spent. `remind` in githooks/common.sh reads the same files.
 */

const FILE_NAME = /^[\w-]+$/

/** The session's id or, for an agent whose shells do not know that, the variable that marks them. */
function keyOf({ agent, id }: SessionRef): string | undefined {
  const variables = HARNESSES.find(({ name }) => name === agent)?.shellVariables
  const key = variables?.ids.length === 0 ? variables.marks[0] : id
  return key && FILE_NAME.test(key) ? key : undefined
}

/** A session that is resumed is not reminded a second time. */
export function setReminder(repo: Repo, session: SessionRef, line: string): void {
  const key = keyOf(session)
  if (!key) return
  const path = localPath(repo, 'reminders', key)
  if (key !== session.id || !existsSync(path)) writeAtomically(path, `${line}\n`)
}

function spend(repo: Repo, key: string | undefined): string | undefined {
  if (!key || !FILE_NAME.test(key)) return undefined
  const path = localPath(repo, 'reminders', key)
  const line = readText(path)?.trim()
  if (line) writeAtomically(path, '')
  return line
}

export const cancelReminder = (repo: Repo, session: SessionRef): void => void spend(repo, keyOf(session))

/** The reminder that waits for the session whose shell has this environment. */
export const takeReminder = (repo: Repo, env: NodeJS.ProcessEnv): string | undefined =>
  sessionVariables()
    .flatMap((name) => (env[name] ? [spend(repo, env[name]), spend(repo, name)] : []))
    .find(Boolean)
