import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { readTextWithin } from '../../util/files.ts'
import { bareWords } from './rule.ts'

export const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md']

/** A file that cannot be read holds no rule, so the worst that follows is a rule told twice. */
function textOf(repo: Repo, name: string): string {
  try {
    return readTextWithin('artifactBytes', join(repo.root, name), name) ?? ''
  } catch {
    return ''
  }
}

/** Tells whether a text already stands in the files that the agent reads by itself. */
export function writtenDownIn(repo: Repo, _agent?: string): (text: string) => boolean {
  let written: string | undefined
  return (text) => {
    written ??= ` ${bareWords(INSTRUCTION_FILES.map((name) => textOf(repo, name)).join('\n'))} `
    return written.includes(` ${bareWords(text)} `)
  }
}
