import { rmSync } from 'node:fs'
import { refreshLinks } from '../capture/refresh-links.ts'
import type { Repo } from '../git/repo.ts'
import { takeIn } from '../memory/intake.ts'
import { linkTable } from '../memory/links.ts'
import { newestFiles } from '../memory/local.ts'
import { sessionTable } from '../memory/sessions.ts'
import { warmBrief } from '../recall/brief/warm.ts'
import { refreshIndex } from '../search/store.ts'
import { openClone } from './open-clone.ts'

/** How many files each folder of local state keeps. All of them can be done without. */
const KEPT = { seen: 200, terminals: 50, readings: 30, tips: 200 }

/** What the worker does once the queue is empty, so that the next hook finds little to do. */
export async function upkeep(repo: Repo): Promise<void> {
  const clone = await openClone(repo)
  await refreshLinks(clone)
  const memory = await takeIn(clone)
  await warmBrief(clone, memory)
  refreshIndex(memory)
  for (const readTable of [sessionTable, linkTable]) readTable(memory)
  for (const [folder, kept] of Object.entries(KEPT)) {
    for (const path of newestFiles(repo, folder).slice(kept)) rmSync(path, { force: true })
  }
}
