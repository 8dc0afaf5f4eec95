import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { readMemory } from '../memory/intake.ts'
import { localPath } from '../memory/local.ts'
import { notFetched } from '../memory/sync/state.ts'
import { messageOf, UsageError, UserError } from '../util/errors.ts'
import { writeAtomically } from '../util/files.ts'
import { plural } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { gatherHistory } from '../view/gather.ts'
import { pageOf } from '../view/html.ts'
import { openInBrowser } from '../view/open.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

/** Writes in place rather than by a rename, since the user may name a link, a pipe or a device. */
function writeWhereAsked(path: string, page: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, page)
  } catch (cause) {
    throw new UserError(`${path} cannot be written: ${messageOf(cause)}.`, { cause })
  }
}

export const view: Action = async (args) => {
  const out = args.text('out')
  if (out === '') throw new UsageError('view needs a value for --out.')
  const clone = await openClone()
  const gathered = await gatherHistory(clone, await readMemory(clone, { readOnly: true }))
  const unfetched = notFetched(clone)
  if (unfetched) addWarning(unfetched)

  // By default the page goes in the cache, so that a purge deletes it.
  const path = out ? resolve(out) : localPath(clone.repo, 'cache', 'view.html')
  ;(out ? writeWhereAsked : writeAtomically)(path, pageOf(gathered))
  const opened = !out && (await openInBrowser(path))

  const counts = gathered.front.totals
  const figures = Object.entries(counts).map(([nouns, number]) => plural(number, nouns.slice(0, -1)))
  const advice = out || opened ? '' : '\nNo browser opened it. Open the file yourself, or set BROWSER.'
  return {
    json: { path, opened, ...counts },
    text: `${opened ? 'Opened' : 'Wrote'} ${path}: ${figures.join(', ')}.${advice}`,
  }
}
