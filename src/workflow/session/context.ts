import { relativeText } from '../../distill/paths.ts'
import { worktreeRoots } from '../../git/work-tree.ts'
import { HARNESSES } from '../../harness/registry.ts'
import { shellSession } from '../../harness/shell-session.ts'
import type { Clone } from '../../memory/clone.ts'
import { currentSession } from '../../sessions/current.ts'
import { isPrivate } from '../../sessions/private.ts'
import { readSeen } from '../../sessions/seen.ts'
import type { SessionRef } from '../../sessions/session-ref.ts'
import { messageOf } from '../../util/errors.ts'
import { addWarning } from '../../util/warnings.ts'
import type { Caller, WorkflowContext } from '../context.ts'
import { chooserOf } from './position.ts'

async function conversationOf(clone: Clone, session: SessionRef) {
  const source = await (await import('../../sessions/sources.ts')).findSource(clone.repo, session)
  return source && (await import('../../sessions/read-transcript.ts')).readSource(clone, source)
}

/** A move is not held up by a transcript that cannot be read. */
async function tokensSoFar(clone: Clone, session: SessionRef) {
  if (isPrivate(clone.repo, session)) return undefined
  try {
    return (await conversationOf(clone, session))?.usage
  } catch (error) {
    addWarning(`The session's tokens were not counted: ${messageOf(error)}`)
    return undefined
  }
}

/** The transcript covers a prompt that fired no hook, such as an answer to the agent's own question. */
async function wasPromptedSince(clone: Clone, session: SessionRef, time: number): Promise<boolean> {
  if ((readSeen(clone.repo, session)?.lastPromptAt ?? 0) > time) return true
  const turns = (await conversationOf(clone, session))?.turns ?? []
  const prompted = turns.findLast(({ entries }) => entries.some(({ kind }) => kind === 'prompt'))
  return Date.parse(prompted?.startedAt ?? '') > time
}

/** An agent whose session is unknown is still an agent, and nothing shows that a person prompted it. */
function callerOf(clone: Clone, { agent, id }: { agent: string; id?: string }): Caller {
  if (id === undefined) return { agent, wasPromptedSince: async () => false, tokensSoFar: async () => undefined }
  const session = { agent, id }
  return {
    agent,
    ...chooserOf(clone.repo, session),
    wasPromptedSince: (time) => wasPromptedSince(clone, session, time),
    tokensSoFar: () => tokensSoFar(clone, session),
  }
}

/** For the workflow's operations. With no session, the caller is a person at their own terminal. */
export const workflowContext = (clone: Clone, session?: { agent: string; id?: string }): WorkflowContext => ({
  clone,
  session: session && callerOf(clone, session),
  relative: (text) => relativeText(text, worktreeRoots(clone.repo)),
})

/** For a command, whose environment says whether an agent runs it. */
export function shellWorkflowContext(clone: Clone): WorkflowContext {
  const harness = HARNESSES.find((each) => shellSession(each, process.env))
  return workflowContext(clone, currentSession(clone.repo) ?? (harness && { agent: harness.name }))
}
