import type { ChangedLines } from '../../conversation/fingerprint.ts'
import type { Entry } from '../../conversation/turn.ts'
import { uniqueBy } from '../../util/collections.ts'
import type { FileChange } from './changes.ts'
import { MAX_LENGTH } from './clean.ts'
import { commitMessagesIn, commitsMade } from './commits.ts'
import { resolvedPath } from './places.ts'
import { changesOfScript } from './shell-changes.ts'

/** A tool call that edits files or runs a command, from when it is made until its result says what it did. */

const MAX_COMMITS = 20
const MAX_FILES = 500
const MAX_LINES = 5000

export type Call = ({ changes: FileChange[] } | { command: string; isBackground?: boolean }) & {
  /** Where it ran, if that may differ from where the session started. */
  cwd?: string
  /** Of a subagent's commands, only those that commit become entries. What the others change still counts. */
  isSubagents?: boolean
}

export type Outcome = 'succeeded' | 'failed' | 'not-run' | 'unknown'

/** It is saved with the reader's state, so its texts are redacted and it holds no code. */
export interface OpenCall {
  id: string
  time?: string
  changes: FileChange[]
  command?: string
  /** One for each `git commit` in the command; empty where the command does not spell it out. */
  messages?: string[]
  /** Its result says only that it was started. */
  isBackground?: boolean
  /** It was already added, with its outcome unknown. */
  isRunning?: boolean
}

type Clean = (text: string, limit: number) => string

export function openedCall(call: Call, sessionFolder: string | undefined, clean: Clean): Omit<OpenCall, 'id'> {
  const cwd = call.cwd ? resolvedPath(sessionFolder, call.cwd) : sessionFolder
  const cleaned = (changes: FileChange[]) =>
    changes.slice(0, MAX_FILES).map((change) => ({ ...change, path: clean(change.path, MAX_LENGTH.line) }))
  if ('changes' in call) {
    return { changes: cleaned(call.changes.map((change) => ({ ...change, path: resolvedPath(cwd, change.path) }))) }
  }
  const messages = commitMessagesIn(call.command)
    .slice(0, MAX_COMMITS)
    .map((message) => clean(message, MAX_LENGTH.message))
  const changes = uniqueBy(changesOfScript(call.command, cwd), (change) => (change.isIndirect ? change.path : change))
  const command = call.isSubagents && messages.length === 0 ? undefined : clean(call.command, MAX_LENGTH.line)
  return { changes: cleaned(changes), command, messages, isBackground: call.isBackground }
}

const listed = (side: keyof ChangedLines, lines: ChangedLines | undefined) =>
  lines?.[side]?.length ? { [side]: lines[side].slice(0, MAX_LINES) } : {}

function editEntries({ changes, time }: OpenCall): Entry[] {
  const at = time ? { at: time } : {}
  return changes.map(({ path, lines, isIndirect }) =>
    isIndirect
      ? { kind: 'shell-edit', path, ...at }
      : {
          kind: 'edit',
          path,
          ...at,
          ...listed('added', lines),
          ...listed('removed', lines),
          ...listed('short', lines),
        },
  )
}

/** What a call did, but for its commits. A failed or refused one changed nothing. */
export function entriesOfCall(call: OpenCall, outcome: Outcome): Entry[] {
  if (outcome === 'not-run') return []
  const { command, isBackground, isRunning } = call
  const failed = outcome === 'failed'
  const edits = failed ? [] : editEntries(call)
  if (!command) return edits
  if (failed || (outcome === 'succeeded' && !isBackground)) return [...edits, { kind: 'command', command, failed }]
  return isRunning ? edits : [...edits, { kind: 'command', command }]
}

export const commitEntries = ({ messages = [] }: OpenCall, output: string, failed: boolean) =>
  commitsMade(messages, output, failed).map((commit) => ({ kind: 'commit' as const, ...commit }))
