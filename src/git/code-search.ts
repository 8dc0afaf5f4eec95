import { describeObjects, readObjects } from './read-objects.ts'
import type { Repo } from './repo.ts'
import { linesOf, runGit, tryGit } from './run.ts'

/** Looks for names in the code of a commit. */

const MAX_FILE_BYTES = 500_000

/** By each `COMMIT:PATH` that exists, its text. That is empty for a folder and for a very large file. */
export function readCodeFiles(repo: Repo, names: readonly string[]): Map<string, string> {
  const described = describeObjects(repo, names)
  const present = names.filter((_, at) => described[at])
  const small = names.filter((_, at) => described[at]?.type === 'blob' && described[at].size <= MAX_FILE_BYTES)
  const texts = new Map(readObjects(repo, small).map((bytes, at) => [small[at], bytes?.toString()]))
  return new Map(present.map((name) => [name, texts.get(name) ?? '']))
}

/** Prose outlives the code that it describes, so it does not count. */
export const PROSE = /\.(md|mdx|rst)$/i
const WITHOUT_PROSE = ['md', 'mdx', 'rst'].map((ending) => `:(exclude)*.${ending}`)

/** Those of the names that the commit's code has, in any case. Undefined if git did not finish in time. */
export function namesInCode(
  repo: Repo,
  commit: string,
  names: readonly string[],
  timeoutMs: number,
): string[] | undefined {
  if (names.length === 0) return []
  const options = ['--no-color', '--no-line-number', '--no-column', '--no-recurse-submodules', '-I', '-F', '-i', '-h']
  const { status, stdout, stderr } = runGit(
    repo,
    ['grep', ...options, ...names.flatMap((name) => ['-e', name]), commit, '--', ...WITHOUT_PROSE],
    { timeoutMs, env: { GIT_LITERAL_PATHSPECS: '0' } },
  )
  // A partial clone that lacks a file says so, and goes on.
  if (stderr || (status !== 0 && status !== 1)) return undefined
  const lines = stdout.toString().toLowerCase()
  return names.filter((name) => lines.includes(name.toLowerCase()))
}

/** The first few commits since that time that changed any of the paths, oldest first. */
export function firstChanges(
  repo: Repo,
  tip: string,
  paths: readonly string[],
  since: string,
  timeoutMs: number,
): string[] {
  const listed = tryGit(repo, ['rev-list', '--reverse', `--since=${since}`, tip, '--', ...paths], { timeoutMs })
  return linesOf(listed).slice(0, 2)
}
