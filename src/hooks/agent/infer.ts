import { statSync } from 'node:fs'
import type { Repo } from '../../git/repo.ts'
import type { Harness, HookEvent, HookInput } from '../../harness/harness.ts'
import { peek } from '../../harness/shared/peek.ts'
import { readSeen, readTerminal } from '../../sessions/seen.ts'
import { isSameSession, type SessionRef, sessionStatePath } from '../../sessions/session-ref.ts'
import { readText, writeAtomically } from '../../util/files.ts'

export interface HookCall {
  event: HookEvent
  input: HookInput
}

const MAX_SCANNED_BYTES = 16 * 1024 * 1024

/**
 * Whether the text added to the transcript since the last call matches `mark`. The first call
 * only notes the file's size.
 */
function appendedTextMatches(repo: Repo, session: SessionRef, transcript: string | undefined, mark: RegExp): boolean {
  const path = sessionStatePath(repo, session, 'scanned')
  const size = (transcript && statSync(transcript, { throwIfNoEntry: false })?.size) || 0
  const saved = readText(path)
  if (saved !== String(size)) writeAtomically(path, String(size))
  const from = Math.max(Number(saved ?? size), size - MAX_SCANNED_BYTES)
  return transcript !== undefined && from < size && mark.test(peek(transcript, size - from, from))
}

function followsAnother(repo: Repo, harness: Harness, session: SessionRef): boolean {
  const terminal = harness.terminal?.(process.env)
  const last = terminal === undefined ? undefined : readTerminal(repo, harness.name, terminal)
  return last !== undefined && !isSameSession(session, last)
}

/** Some agents omit hook calls or repeat them. Returns the calls that this one stands for, with those faults corrected. */
export function inferCalls(repo: Repo, harness: Harness, call: HookCall): HookCall[] {
  const { event, input } = call
  if (!input.sessionId || (event !== 'session-start' && event !== 'prompt')) return [call]
  const session = { agent: harness.name, id: input.sessionId }
  const known = readSeen(repo, session)
  const start = (source: HookInput['source']): HookCall => ({ event: 'session-start', input: { ...input, source } })
  const { compactionMark: mark } = harness
  const compacted =
    mark &&
    (event === 'prompt' || !known) &&
    appendedTextMatches(repo, session, input.transcript ?? known?.transcript, mark)

  if (event === 'prompt') {
    if (!known && harness.briefOn.start === 'prompt') return [start('startup'), call]
    return compacted ? [start('compact'), call] : [call]
  }
  if (harness.keepsBrief && !input.source && known?.openedAt && !known.ended) return []
  const isClear = harness.hidesClear && input.source === 'startup' && followsAnother(repo, harness, session)
  return isClear ? [start('clear')] : [call]
}
