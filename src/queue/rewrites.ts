import type { Repo } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { readText, writeAtomically } from '../util/files.ts'

/** What recent commits were amended or rebased into, so that a link which comes late still reaches the last of them. */

type Rewrite = readonly [from: string, to: string]

const KEPT = 5000
const pathOf = (repo: Repo) => localPath(repo, 'rewrites')

export const parseRewrites = (text: string): Rewrite[] =>
  [...text.matchAll(/^([0-9a-f]{40,64}) ([0-9a-f]{40,64})\b/gm)].flatMap(([, from = '', to = '']) =>
    from === to ? [] : [[from, to] as const],
  )

export const readRewrites = (repo: Repo): Rewrite[] => parseRewrites(readText(pathOf(repo)) ?? '')

export function rememberRewrites(repo: Repo, rewrites: readonly Rewrite[]): void {
  const lines = new Set([...readRewrites(repo), ...rewrites].map(([from, to]) => `${from} ${to}\n`))
  writeAtomically(pathOf(repo), [...lines].slice(-KEPT).join(''))
}
