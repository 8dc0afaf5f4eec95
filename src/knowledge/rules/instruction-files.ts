import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { findHarness } from '../../harness/by-name.ts'
import { readTextWithin } from '../../util/files.ts'
import { bareWords } from './rule.ts'

/** Where `rules export` writes. The first is the one that most agents read. */
export const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md'] as const

/** A file that cannot be read holds no rule, so the worst that follows is a rule told twice. */
function textOf(repo: Repo, name: string): string | undefined {
  try {
    return readTextWithin('artifactBytes', join(repo.root, name), name)
  } catch {
    return undefined
  }
}

const IMPORT = /(?<=^|\s)@(\S+\.md)\b/g

function textsReadBy(repo: Repo, agent: string | undefined): (string | undefined)[] {
  if (!agent) return INSTRUCTION_FILES.map((name) => textOf(repo, name))
  const { names, imports } = findHarness(agent)?.instructionFiles ?? { names: [INSTRUCTION_FILES[0]] }
  const text = names.map((name) => textOf(repo, name)).find((each) => each !== undefined) ?? ''
  return [text, ...(imports ? [...text.matchAll(IMPORT)].map(([, name = '']) => textOf(repo, name)) : [])]
}

/** The bare words of each line or sentence. "Never use tabs" must not be found to hold "Use tabs". */
const sentencesIn = (markdown: string): string[] =>
  markdown
    .split(/\n|[.!?:]\W{0,2} /)
    .map(bareWords)
    .filter(Boolean)

/** Whether the wanted words start at this sentence. They may run on into the next ones, as a wrapped line does. */
function startsAt(sentences: readonly string[], at: number, wanted: string): boolean {
  let joined = `${sentences[at]} `
  for (let next = at + 1; next < sentences.length && joined !== wanted && wanted.startsWith(joined); next++)
    joined += `${sentences[next]} `
  return joined.startsWith(wanted)
}

/** Tells whether a text already stands in some Markdown, which is read only once that is asked. */
export function standsIn(readMarkdown: () => string): (text: string) => boolean {
  let sentences: string[] | undefined
  return (text) => {
    sentences ??= sentencesIn(readMarkdown())
    const wanted = `${bareWords(text)} `
    return sentences.some((_, at, all) => startsAt(all, at, wanted))
  }
}

/** The same for the files that the agent reads by itself. */
export const writtenDownIn = (repo: Repo, agent?: string): ((text: string) => boolean) =>
  standsIn(() => textsReadBy(repo, agent).join('\n'))
