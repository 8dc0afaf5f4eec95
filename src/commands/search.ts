import { existsSync } from 'node:fs'
import { relative, resolve, sep } from 'node:path'
import { readMemory } from '../memory/intake.ts'
import { describeFound, type Hit, MORE_HITS, searchMemory } from '../recall/search.ts'
import { parseUntil } from '../sessions/filter.ts'
import { UsageError } from '../util/errors.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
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

export const search: Action = async (args) => {
  const [until, file] = [args.text('until'), args.text('file')]
  const request = {
    ...filterOf(args),
    ...itemFilterOf(args),
    until: until && parseUntil(until),
    limit: args.count('limit'),
  }
  const clone = await openClone()
  const found = await searchMemory(clone, await readMemory(clone), {
    ...request,
    words: args.operands.join(' '),
    file: file && fromTop(clone.repo.root, file),
  })
  const cutShort = found.more ? MORE_HITS : undefined
  return { json: found.hits, text: describeFound(found, highlighted), page: true, cutShort }
}
