import { simpleGit } from 'simple-git'
import type { Repo } from './repo.ts'
import { gitEnv } from './run.ts'

interface LongRead {
  /** Undefined if git failed. */
  output?: string
  stderr: string
}

/**
 * Runs a read that walks the history, without blocking the MCP server meanwhile. It is for commands alone:
 * simple-git is slow to load for a hook, and cannot end the process group of a fetch or a push.
 */
export async function longRead(repo: Repo, args: readonly string[]): Promise<LongRead> {
  // Someone waits for the answer, so a partial clone fetches the files that it lacks, as it does for `git blame`.
  const env = { ...gitEnv(), GIT_NO_LAZY_FETCH: process.env.GIT_NO_LAZY_FETCH ?? '0' }
  let failure: string | undefined
  const output = await simpleGit({
    baseDir: repo.root,
    // These are the user's own environment and settings, which every other run of git gets too.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true },
    completion: { onClose: true, onExit: false },
    // By itself simple-git takes a failure with no message for a success.
    errors(error, { exitCode, stdErr }) {
      if (exitCode === 0) return error
      failure = Buffer.concat(stdErr).toString().trim()
      return undefined
    },
  })
    .env(env)
    .raw([...args])
  return failure === undefined ? { output, stderr: '' } : { stderr: failure }
}
