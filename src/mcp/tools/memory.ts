import { pathInRepo, repoOfTyped } from '../../git/repo.ts'
import { flagOfSection, ITEM_SECTIONS, parseItemFilter } from '../../knowledge/items.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { quotedRecords } from '../../memory/quote.ts'
import { askMemory } from '../../recall/ask.ts'
import { upTo } from '../../recall/cut-short.ts'
import { describeFound, searchMemory } from '../../recall/search.ts'
import { blameFile, summariseBlame } from '../../review/blame.ts'
import { describeLog } from '../../review/describe.ts'
import { describeExplanation } from '../../review/describe-why.ts'
import { DEFAULT_LOG_LIMIT, readDecisionLog } from '../../review/log.ts'
import { explainTarget } from '../../review/why.ts'
import { parseFilter } from '../../sessions/filter.ts'
import { openClone } from '../../worker/open-clone.ts'
import { type Call, FILTERS, flag, optionalText, type Tool, text, tool } from '../tool.ts'

const PATH = 'Only for this file or folder, from the top of the repository'
const ITEM_FILTERS = {
  path: optionalText(PATH),
  section: optionalText(`Only this section: ${ITEM_SECTIONS.map(flagOfSection).join(', ')}`),
  branch: optionalText('Only what was said on this branch'),
  ...FILTERS,
}
const pathOf = ({ clone: { repo } }: Call, typed: string | undefined) => typed && pathInRepo(repo, repo.root, typed)

/** A path may lead into a submodule, which has its own history and memory. */
async function cloneOf(clone: Clone, typed: string): Promise<Clone> {
  const repo = repoOfTyped(clone.repo.root, typed, clone.repo)
  return repo.root === clone.repo.root ? clone : openClone(repo)
}

export const MEMORY_TOOLS: Tool[] = [
  tool({
    name: 'recall',
    description: 'The earlier findings, decisions and dead ends that bear on a task or a question, the best first.',
    input: {
      text: text('The task or question, with any names, paths or error text'),
      explain: flag('Say why each ranks where it does'),
    },
    reads: true,
    run: async (input, { clone, session }) =>
      (await askMemory(clone, await readMemory(clone), { ...input, session })).text,
  }),
  tool({
    name: 'search',
    description: 'Search past sessions, decisions, lasting facts, the diary and workflow artifacts.',
    input: { query: optionalText('The words to look for. With a path, none are needed'), ...ITEM_FILTERS },
    reads: true,
    async run(input, call) {
      const request = {
        ...parseFilter(input),
        ...parseItemFilter(input),
        words: input.query ?? '',
        file: pathOf(call, input.path),
        limit: input.limit,
      }
      return describeFound(await searchMemory(call.clone, await readMemory(call.clone), request))
    },
  }),
  tool({
    name: 'why',
    description: 'The session, request, decisions and dead ends behind a line, a file or a commit.',
    input: { target: text('FILE:LINE, FILE or COMMIT. A path is from the top of the repository') },
    reads: true,
    run: async ({ target }, { clone }) =>
      quotedRecords(describeExplanation(await explainTarget(await cloneOf(clone, target), clone.repo.root, target))),
  }),
  tool({
    name: 'blame',
    description: 'Which session wrote which lines of a file.',
    input: { path: text('From the top of the repository') },
    reads: true,
    run: async ({ path }, { clone }) =>
      quotedRecords(summariseBlame(await blameFile(await cloneOf(clone, path), clone.repo.root, path))),
  }),
  tool({
    name: 'list_decisions',
    description: 'The decision history, newest first, with reasons, ids and whether each still holds.',
    input: ITEM_FILTERS,
    reads: true,
    async run(input, call) {
      const request = { ...parseFilter(input), ...parseItemFilter(input), path: pathOf(call, input.path) }
      const read = (limit: number) => readDecisionLog(call.clone, { ...request, limit })
      const { rows, isCut } = await upTo(input.limit ?? DEFAULT_LOG_LIMIT, read)
      return (
        quotedRecords(describeLog(rows, undefined, request.section)) +
        (isCut ? '\n\nThere are more: raise the limit.' : '')
      )
    },
  }),
]
