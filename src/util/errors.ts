/** A failure that the user can act on. The message names the cause and the hint the next step. */
export class UserError extends Error {
  readonly hint: string | undefined
  readonly exitCode: number = 1

  constructor(message: string, options: { hint?: string; cause?: unknown } = {}) {
    super(message, { cause: options.cause })
    this.hint = options.hint
  }
}

/** The command line itself is wrong. */
export class UsageError extends UserError {
  override readonly exitCode = 2
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** The system's error code, such as ENOENT. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined

const CANNOT_WRITE = /read-only file system|permission denied|operation not permitted|insufficient permission/i
// Git gives no cause when it cannot write a ref's lock file. It has just created that file, so
// the cause is a full disk.
const DISK_FULL = /no space left|quota exceeded|out of diskspace|couldn't write '.*\.lock'/i

function hintFor(error: unknown): string | undefined {
  if (error instanceof UserError && error.hint) return error.hint
  if (DISK_FULL.test(messageOf(error))) return 'The disk is full. Free some space and run the command again.'
  if (CANNOT_WRITE.test(messageOf(error))) {
    return "Check the permissions. An agent's sandbox may keep .git read-only: there, use Baton's MCP tools, which run outside it."
  }
  return undefined
}

/** The cause and, where one is known, the next step. */
export const explain = (error: unknown): string => [messageOf(error), hintFor(error)].filter(Boolean).join('\n')
