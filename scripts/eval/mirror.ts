/** Sessions that a team published in its repository, read from a git mirror. */
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Conversation } from '../../src/conversation/turn.ts'
import { harnessOfTranscript } from '../../src/harness/detect.ts'
import type { ReadOptions } from '../../src/harness/harness.ts'
import { createRedactor } from '../../src/redact/redactor.ts'
import { UserError } from '../../src/util/errors.ts'

const TRANSCRIPTS = 'entire/checkpoints/v1'

function run(mirror: string, args: string[], input?: string): Buffer {
  if (!existsSync(mirror)) throw new UserError(`There is no mirror at ${mirror}.`)
  const gitDir = existsSync(join(mirror, '.git')) ? join(mirror, '.git') : mirror
  try {
    return execFileSync('git', ['--git-dir', gitDir, ...args], { maxBuffer: 2 ** 30, stdio: 'pipe', input })
  } catch (error) {
    throw new UserError(`git ${args.join(' ')} failed in ${mirror}: ${(error as { stderr?: Buffer }).stderr}`.trim())
  }
}

export const git = (mirror: string, ...args: string[]): Buffer => run(mirror, args)

export function objectIn(mirror: string, name: string): { type: string; content: Buffer } {
  const printed = run(mirror, ['cat-file', '--batch=%(objecttype)'], `${name}\n`)
  const start = printed.indexOf('\n') + 1
  const type = printed.subarray(0, start - 1).toString()
  if (type !== 'blob' && type !== 'commit') throw new UserError(`The mirror at ${mirror} has no object ${name}.`)
  return { type, content: printed.subarray(start, -1) }
}

export async function readTranscript(
  transcript: Buffer,
  options: ReadOptions = { redact: createRedactor([]) },
): Promise<Conversation> {
  const scratch = mkdtempSync(join(tmpdir(), 'baton-eval-'))
  try {
    const path = join(scratch, 'session.jsonl')
    writeFileSync(path, transcript)
    return (await (await (await harnessOfTranscript(path)).transcripts()).read(path, options)).conversation
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

export const rootsOf = ({ cwd }: Conversation): string[] => (cwd ? [cwd] : [])

/** The blob of each session's longest transcript. A session is stored again at each of its commits. */
export function transcriptsIn(mirror: string): string[] {
  const rows = git(mirror, 'ls-tree', '-r', '-l', TRANSCRIPTS).toString().trim().split('\n')
  const files = rows.map((row) => row.split(/\s+/)).map(([, , blob = '', size, path = '']) => ({ blob, size, path }))
  const blobs = new Map(files.map(({ path, blob }) => [path, blob]))
  const longest = new Map<string, string>()
  for (const { path, blob } of files
    .filter(({ size }) => Number(size) > 0)
    .sort((a, b) => Number(a.size) - Number(b.size))) {
    const metadata = path.endsWith('/full.jsonl') && blobs.get(path.replace('full.jsonl', 'metadata.json'))
    const id = metadata && /"session_id":\s*"([^"]+)"/.exec(git(mirror, 'cat-file', 'blob', metadata).toString())?.[1]
    // Some ids start with the date on which the copy was made.
    if (id) longest.set(id.replace(/^\d{4}-\d\d-\d\d-/, ''), blob)
  }
  return [...longest.values()].sort()
}
