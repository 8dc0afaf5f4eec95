import { existsSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { DEFAULT_LIMIT, describeFound, type Hit, MORE_HITS, searchMemory } from '../recall/search.ts'
import { parseUntil } from '../sessions/filter.ts'
import { fromHome } from '../setup/global/folders.ts'
import { UsageError } from '../util/errors.ts'
import { oneLine } from '../util/text.ts'
import { openClone } from '../worker/open-clone.ts'
import { type FromRepository, fromEveryClone } from './every-clone.ts'
import type { Action, Report } from './shell/command.ts'
import { filterOf } from './shell/filter.ts'
import { itemFilterOf } from './shell/item-filter.ts'
import { paint } from './shell/terminal.ts'

/** A path is from the working folder, as in git, unless only the top of the repository has it. */
function fromTop(root: string, typed: string): string {
  const isFromTop = !existsSync(typed) && existsSync(resolve(root, typed))
  const path = relative(root, resolve(isFromTop ? root : '.', typed)).replaceAll(sep, '/')
  if (/^\.\.(\/|$)/.test(path)) throw new UsageError(`${typed} is outside the repository, ${root}.`)
  return path
}

function highlighted(text: string, { id, matches }: Hit): string {
  const words = matches
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'))
  const [heading = '', snippet] = text.split('\n')
  const marked =
    words.length > 0 ? snippet?.replace(new RegExp(words.join('|'), 'g'), (word) => paint('bold', word)) : snippet
  return [heading.replace(id, () => paint('cyan', id)), marked ?? []].flat().join('\n')
}

/** A score depends on the size of its memory, so the repositories take turns: first each one's best hit. */
async function searchEveryClone(searchIn: (clone: Clone) => Promise<Hit[]>, limit: number): Promise<Report> {
  const ranked = await fromEveryClone(async (clone) => (await searchIn(clone)).map((hit, rank) => ({ ...hit, rank })))
  ranked.sort((a, b) => Number(a.partial) - Number(b.partial) || a.rank - b.rank || b.score - a.score)
  const hits: FromRepository<Hit>[] = ranked.slice(0, limit).map(({ rank, ...hit }) => hit)
  const more = ranked.length > limit
  const text = describeFound({ hits, more }, (described, hit) => {
    const repository = hits.find((each) => each === hit)?.repository ?? ''
    return `In ${oneLine(fromHome(repository))}:\n${highlighted(described, hit)}`
  })
  const where = hits.some(({ kind }) => kind === 'session' || kind === 'artifact') ? ' Run that in its repository.' : ''
  return { json: hits, text: text + where, page: true, cutShort: more ? MORE_HITS : undefined }
}

export const search: Action = async (args) => {
  const [until, file] = [args.text('until'), args.text('file')]
  const request = {
    ...filterOf(args),
    ...itemFilterOf(args),
    until: until && parseUntil(until),
    limit: args.count('limit') ?? DEFAULT_LIMIT,
    words: args.operands.join(' '),
  }
  if (args.flag('global')) {
    // One hit more than the limit shows whether any is left out. The path is from the top of each repository.
    const wider = { ...request, file, limit: request.limit + 1 }
    return searchEveryClone(
      async (clone) => (await searchMemory(clone, await readMemory(clone), wider)).hits,
      request.limit,
    )
  }
  const clone = await openClone()
  const found = await searchMemory(clone, await readMemory(clone), {
    ...request,
    file: file && fromTop(clone.repo.root, file),
  })
  const cutShort = found.more ? MORE_HITS : undefined
  return { json: found.hits, text: describeFound(found, highlighted), page: true, cutShort }
}
