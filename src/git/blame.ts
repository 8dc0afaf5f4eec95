import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeText } from '../util/encoding.ts'
import { UserError } from '../util/errors.ts'
import { unquotedPath } from './line-diff.ts'
import { longRead } from './long-read.ts'
import type { Repo } from './repo.ts'

export interface BlamedLine {
  line: number
  text: string
  /** Undefined for a line that is not committed yet. */
  commit?: string
  /** Where the line is in that commit. */
  path: string
  lineThen: number
}

/** The output of `git blame --porcelain`, which names a commit's file only when that has changed. */
function parseBlame(output: string): BlamedLine[] {
  const lines: BlamedLine[] = []
  const paths = new Map<string, string>()
  let [id, lineThen, line] = ['', '', '']
  for (const row of output.split('\n')) {
    if (row.startsWith('\t')) {
      const commit = /[^0]/.test(id) ? id : undefined
      lines.push({
        line: Number(line),
        text: row.slice(1),
        commit,
        path: paths.get(id) ?? '',
        lineThen: Number(lineThen),
      })
    } else if (row.startsWith('filename ')) paths.set(id, unquotedPath(row.slice('filename '.length)))
    else if (/^[0-9a-f]{40,64} \d/.test(row)) [id = '', lineThen = '', line = ''] = row.split(' ')
  }
  return lines
}

function uncommittedLines(repo: Repo, path: string): BlamedLine[] {
  const texts = decodeText(readFileSync(join(repo.root, path))).split('\n')
  if (texts.at(-1) === '') texts.pop()
  return texts.map((text, at) => ({ line: at + 1, text, path, lineThen: at + 1 }))
}

/** Each line of a file in the work tree, or one, through renames and changes of white space. */
export async function blameLines(
  repo: Repo,
  path: string,
  { line, followsMoves }: { line?: number; followsMoves?: boolean } = {},
): Promise<BlamedLine[]> {
  const options = [...(followsMoves ? ['-M', '-C'] : []), ...(line === undefined ? [] : ['-L', `${line},${line}`])]
  const args = ['-c', 'core.quotePath=false', 'blame', '--porcelain', '-w', ...options, '--', path]
  const { output, stderr } = await longRead(repo, args)
  if (output !== undefined) return parseBlame(output)
  if (/no such (path|ref)/.test(stderr)) return line === undefined ? uncommittedLines(repo, path) : []
  throw new UserError(
    `${path}${line === undefined ? '' : `:${line}`} cannot be traced: ${stderr.replace(/^fatal: /, '')}.`,
  )
}
