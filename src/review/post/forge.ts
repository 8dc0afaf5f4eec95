import { spawnSync } from 'node:child_process'
import type * as z from 'zod/mini'
import type { Repo } from '../../git/repo.ts'
import { UserError } from '../../util/errors.ts'
import { findProgram } from '../../util/programs.ts'
import { clip, oneLine, parseJson } from '../../util/text.ts'

/** A forge is reached only through its own command-line client, so Baton never sees a token. */

/** A repository on a forge. Both fields are in lower case. */
export interface Project {
  host: string
  path: string
}

export interface Comment {
  id: string
  body: string
}

/** A pull request, or on GitLab a merge request. */
export interface PullRequest {
  url: string
  project: Project
  baseBranch: string
  branch: string
  head: string
  /** Those that the signed-in account wrote, oldest first. */
  ownComments(): Comment[]
  /** Adds a comment, or replaces the one with this id. */
  write(body: string, id?: string): void
  /** Whether anyone may read this other repository on the same host. False if the forge does not say. */
  isPublic(path: string): boolean
}

/** `selector` is a number or a branch. With none, the client takes the branch that is checked out. */
export type FindRequest = (repo: Repo, selector?: string) => PullRequest

export class ForgeError extends UserError {}

const DEADLINE_MS = 60_000
const REASON_LENGTH = 300

/** Runs the client, and checks the JSON that it prints. */
export function askClient<Answer>(
  repo: Repo,
  [name = '', ...args]: readonly string[],
  answer: z.ZodMiniType<Answer>,
  input?: object,
): Answer {
  const program = findProgram(name, process.env)
  if (!program) {
    throw new UserError(`Posting needs ${name}, which is not on the PATH.`, {
      hint: `Install it and run \`${name} auth login\`, or paste the output of \`baton review --markdown\`.`,
    })
  }
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: repo.root,
    // Forced colour would end up inside the JSON.
    env: { ...process.env, NO_COLOR: '1', CLICOLOR_FORCE: undefined, GH_FORCE_TTY: undefined },
    input: input && JSON.stringify(input),
    encoding: 'utf8',
    timeout: DEADLINE_MS,
    maxBuffer: Number.POSITIVE_INFINITY,
  })
  if (status !== 0) throw new ForgeError(`${name} failed: ${clip(oneLine(error?.message ?? stderr), REASON_LENGTH)}`)
  const parsed = answer.safeParse(parseJson(stdout))
  if (!parsed.success) throw new ForgeError(`${name} gave an answer that Baton cannot read. Is it up to date?`)
  return parsed.data
}

/** For a question to which a refusal means no. */
export function isSo(ask: () => boolean): boolean {
  try {
    return ask()
  } catch (error) {
    if (error instanceof ForgeError) return false
    throw error
  }
}

/** From a web address or a remote's URL, in scp's form too. Undefined for a folder. */
export function projectAt(url: string): Project | undefined {
  const full = url.includes('://') ? url : url.replace(/^([^/:]{2,}):\/?/, 'ssh://$1/')
  if (!URL.canParse(full)) return undefined
  const { hostname, pathname } = new URL(full.toLowerCase())
  return hostname ? { host: hostname, path: pathname.replace(/^\/+|(\.git)?\/*$/g, '') } : undefined
}

/** The project of a request, whose address goes on with `ending`. */
export function projectOfRequest(url: string, ending: RegExp): Project {
  const project = projectAt(url.replace(ending, ''))
  if (!project) throw new ForgeError(`"${oneLine(url)}" is not the address of a pull request.`)
  return project
}
