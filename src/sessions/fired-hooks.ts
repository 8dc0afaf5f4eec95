import { statSync, writeFileSync } from 'node:fs'
import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { listFolder, makeFolder, readText } from '../util/files.ts'

const UNNAMED = 'no session\n'

/** An installed hook may never run, so each leaves a mark when it does. */
export function markFired(repo: Repo, agent: string, event: string, namesSession: boolean): void {
  const path = localPath(repo, 'fired', agent, event)
  const mark = namesSession ? '\n' : UNNAMED
  // An unchanged mark is overwritten in place, because some file systems flush a file that is truncated and rewritten.
  const flag = readText(path) === mark ? 'r+' : 'w'
  if (flag === 'w') makeFolder(localPath(repo, 'fired', agent))
  writeFileSync(path, mark, { flag })
}

/** When each of an agent's hooks last ran, as an ISO time by event. */
export const lastFired = (repo: Repo, agent: string): Record<string, string> =>
  Object.fromEntries(
    listFolder(localPath(repo, 'fired', agent)).map((event) => [
      event,
      statSync(localPath(repo, 'fired', agent, event)).mtime.toISOString(),
    ]),
  )

/** The events whose last payload had no session in it, as happens when an agent renames the field. */
export const firedUnnamed = (repo: Repo, agent: string): string[] =>
  Object.keys(lastFired(repo, agent)).filter((event) => readText(localPath(repo, 'fired', agent, event)) === UNNAMED)
