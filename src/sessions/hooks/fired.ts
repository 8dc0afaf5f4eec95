import { mkdirSync, statSync, writeFileSync } from 'node:fs'
import { listFolder } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { localPath } from '../../memory/local.ts'

/** An installed hook may never run, so each leaves a mark when it does. */
export function markFired(repo: Repo, agent: string, event: string): void {
  mkdirSync(localPath(repo, 'fired', agent), { recursive: true })
  writeFileSync(localPath(repo, 'fired', agent, event), '\n')
}

/** When each of an agent's hooks last ran, as an ISO time by event. */
export const lastFired = (repo: Repo, agent: string): Record<string, string> =>
  Object.fromEntries(
    listFolder(localPath(repo, 'fired', agent)).map((event) => [
      event,
      statSync(localPath(repo, 'fired', agent, event)).mtime.toISOString(),
    ]),
  )
