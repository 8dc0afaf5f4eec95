import { spawnSync } from 'node:child_process'
import { devNull } from 'node:os'
import { codeOf, UserError } from '../util/errors.ts'
import type { Repo } from './repo.ts'

// Git exports these to its hooks, where they would beat the folder that we name.
const LOCATING = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX', 'GIT_NAMESPACE']

/** The environment without what ties it to the git command that is running a hook. */
export function unlocatedEnv(): NodeJS.ProcessEnv {
  const env = { ...process.env }
  for (const name of LOCATING) delete env[name]
  return env
}

const QUIET = {
  GIT_NO_LAZY_FETCH: '1', // a partial clone would go to the network for a missing object
  GIT_OPTIONAL_LOCKS: '0', // `status` would refresh the user's index
  GIT_LITERAL_PATHSPECS: '1', // a path is a path, whatever characters it holds
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C', // some messages are parsed
}

/** The environment that every local run of git gets. */
export const gitEnv = (): NodeJS.ProcessEnv => ({ ...unlocatedEnv(), ...QUIET })

interface GitOptions {
  input?: string | Buffer
  env?: NodeJS.ProcessEnv
  timeoutMs?: number
}

interface GitResult {
  /** Null when git was killed, as at the timeout. */
  status: number | null
  stdout: Buffer
  stderr: string
}

export class GitError extends UserError {}

/**
 * Node ends a child's input by shutting down a socket. A sandbox that blocks the network may forbid that, and git would
 * wait for ever. Any run shows it, as EPERM. Undefined before the first.
 */
let canEndInput: boolean | undefined

/** Pipes the input through `head`, which stops after the given bytes and so ends git's input where Node cannot. */
const argsToPipeThroughHead = (args: readonly string[], input: string | Buffer) => [
  ...['-c', `head -c ${Buffer.byteLength(input)} | git "$@"`, 'sh'],
  ...args,
]

export function runGit(repo: Repo, args: readonly string[], options: GitOptions = {}): GitResult {
  const { input } = options
  if (input !== undefined && canEndInput === undefined) runGit(repo, ['--version'])
  const settings = {
    cwd: repo.root,
    env: { ...gitEnv(), ...options.env },
    input,
    timeout: options.timeoutMs,
    maxBuffer: Number.POSITIVE_INFINITY,
    windowsHide: true,
  }
  const { status, stdout, stderr, error } =
    input === undefined || canEndInput
      ? spawnSync('git', args, settings)
      : spawnSync('sh', argsToPipeThroughHead(args, input), settings)
  if (codeOf(error) === 'ENOENT') throw new UserError(`git could not be run in ${repo.root}. Is it on the PATH?`)
  if (error && !stdout) throw error
  canEndInput ??= codeOf(error) !== 'EPERM'
  return { status, stdout, stderr: stderr.toString().trim() }
}

export function gitBytes(repo: Repo, args: readonly string[], options?: GitOptions): Buffer {
  const { status, stdout, stderr } = runGit(repo, args, options)
  if (status === 0) return stdout
  const command = args.find((arg) => /^[a-z][a-z-]+$/.test(arg))
  throw new GitError(`git ${command} ${status === null ? 'did not finish' : 'failed'}${stderr ? `: ${stderr}` : '.'}`)
}

const withoutFinalNewline = (bytes: Buffer) => bytes.toString().replace(/\n$/, '')

/** What git printed. Throws if it fails. */
export const git = (repo: Repo, args: readonly string[], options?: GitOptions): string =>
  withoutFinalNewline(gitBytes(repo, args, options))

/** What git printed, or undefined if it fails. */
export function tryGit(repo: Repo, args: readonly string[], options?: GitOptions): string | undefined {
  const { status, stdout } = runGit(repo, args, options)
  return status === 0 ? withoutFinalNewline(stdout) : undefined
}

/** The fields of `-z` output. */
export const fieldsOf = (output: string): string[] => output.split('\0').slice(0, -1)

export const linesOf = (output: string | undefined): string[] => (output ?? '').split('\n').filter(Boolean)

/** For a command that reads one name a line. */
export const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('')

/** Neither the user's hooks nor Baton's own are meant for what Baton does with git. */
export const NO_HOOKS = [
  `core.hooksPath=${devNull}`,
  // Hooks that are declared in git's config ignore that path. Git 2.54 can turn them off only by name.
  ...['pre-push', 'reference-transaction']
    .flatMap((hook) => [hook, `baton-${hook}`])
    .map((name) => `hook.${name}.enabled=false`),
].flatMap((setting) => ['-c', setting])
