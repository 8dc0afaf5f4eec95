import { sinceOption } from './commits.ts'
import type { Repo } from './repo.ts'
import { asLines, tryGit } from './run.ts'

/** What the messages of commits say of the branches that they merged. */

/** A commit that brought a branch's work in: a merge, or a forge's squash. */
export interface Merge {
  commit: string
  /** When it was committed, in milliseconds. */
  time: number
  /** The branches that it names. A squash usually names none. */
  branches: string[]
  /** The number of its pull request. */
  request?: number
  /** For a squash: its title, and the subjects of the commits that its body lists. */
  subjects: string[]
}

const NAMING = [
  /^Merge pull request #\d+ from [^/\s]+\/(\S+)/, // GitHub
  /^Merge pull request '.*' \(#\d+\) from (?:\S+:)?(\S+) into /, // Gitea and Forgejo
  /^Merge pull request #\d+ in \S+ from (\S+) to /, // Bitbucket Server
  /^Merged in (\S+) \(pull request #\d+\)/, // Bitbucket Cloud
  /^Merge pull request \d+ from (\S+) into /, // Azure DevOps
  /^Merge branch '([^']+)'(?! of )/, // git and GitLab
  /^Merge remote-tracking branch '[^/']+\/([^']+)'/,
  // Once this is on the main branch, so is all that its branch held by then.
  /^Merge (?:remote-tracking )?branch '[^']+'(?: of \S+)? into '?([^'\s]+)/,
]
const NUMBERING = [/^Merge pull request #?(\d+)/, /^Merged PR (\d+):/, /\((?:pull request )?[#!](\d+)\)/]
const LOCAL_SQUASH = 'Squashed commit of the following:'

function parseMerge(commit: string, time: number, parents: number, message: string): Merge | undefined {
  const [subject = '', ...body] = message.split('\n')
  const branches = NAMING.flatMap((pattern) => pattern.exec(subject)?.[1] ?? [])
  const number = NUMBERING.map((pattern) => pattern.exec(subject)?.[1]).find(Boolean)
  const isSquash = parents === 1 && (number !== undefined || subject === LOCAL_SQUASH)
  if (!isSquash && branches.length === 0) return undefined
  const listed = body.flatMap((line) => /^(?:\* | {4})(\S.*)/.exec(line)?.[1]?.trimEnd() ?? [])
  const title = subject.replace(/^Merged PR \d+: | \([#!]\d+\)$/g, '')
  return { commit, time, branches, request: Number(number) || undefined, subjects: isSquash ? [title, ...listed] : [] }
}

const MAX_MERGES = 5000

/** Those that the tips reach and that were committed since that time, oldest first. */
export function listMerges(repo: Repo, tips: readonly string[], since: number): Merge[] {
  if (tips.length === 0) return []
  const search = ['--basic-regexp', '--grep=^Merge', '--grep=([#!][0-9]*)', `--grep=^${LOCAL_SQUASH}`]
  const options = [`--max-count=${MAX_MERGES}`, sinceOption(since), '--encoding=UTF-8', '--format=%ct %P%n%B%x00']
  const output = tryGit(repo, ['rev-list', '--stdin', ...search, ...options], { input: asLines(tips) }) ?? ''
  return [...output.matchAll(/^commit (\w+)\n(\d+) (.*)\n([^\0]*)\0/gm)]
    .flatMap(
      ([, commit = '', at, parents = '', message = '']) =>
        parseMerge(commit, Number(at) * 1000, parents.split(' ').length, message) ?? [],
    )
    .reverse()
    .sort((a, b) => a.time - b.time)
}

const MAX_MESSAGES = 2000

/** The commits written between two times, oldest first, each with its subject and the bullets of its body. */
export function messagesBetween(repo: Repo, tips: readonly string[], since: number, until: number) {
  if (tips.length === 0) return []
  const period = [sinceOption(since), `--min-age=${Math.ceil(until / 1000)}`, `--max-count=${MAX_MESSAGES}`]
  const options = ['--no-merges', '--reverse', '--encoding=UTF-8', '--format=%at%n%B%x00']
  const output = tryGit(repo, ['rev-list', '--stdin', ...period, ...options], { input: asLines(tips) }) ?? ''
  return [...output.matchAll(/^commit (\w+)\n(\d+)\n([^\0]*)\0/gm)].map(([, commit = '', at, message = '']) => {
    const lines = message.split('\n').filter((line, number) => number === 0 || /^[-*] /.test(line))
    return { commit, time: Number(at) * 1000, lines }
  })
}
