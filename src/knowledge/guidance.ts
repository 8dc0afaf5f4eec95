import { inOwnVoice } from '../harness/shared/injected.ts'
import type { Clone } from '../memory/clone.ts'
import { isPrivate } from '../sessions/private.ts'
import { setReminder } from '../sessions/reminder.ts'
import type { SessionRef } from '../sessions/session-ref.ts'

/** What an agent is told about recording. It is worded as facts, since agents distrust orders that come from a hook. */

const GUIDANCE = inOwnVoice(
  'This team keeps its reasons in Baton. Agents record these as they are settled, before the commit, with the baton MCP tools or git-baton in a shell:',
  '- decide: a lasting choice, with its reason and the alternatives rejected (git-baton decide TEXT --why REASON --rejected OTHER).',
  '- record_dead_end: an approach that was tried and failed, and why (git-baton dead-end TEXT --why CAUSE).',
  '- record_correction: a correction from the user that is meant to hold beyond this task (git-baton remember --correction TEXT).',
  'Each is one sentence that a teammate can read alone. Most turns have none. Progress and private matters are not recorded.',
)

const REMINDER = inOwnVoice(
  'This session has recorded nothing. If this commit rests on a choice or a dead end that its diff does not show, the decide and record_dead_end tools (or git-baton decide TEXT --why REASON) keep the reason with it. If not, there is nothing to do.',
)

const isAskedToRecord = ({ config, repo }: Clone, session: SessionRef): boolean =>
  config['memory.agent_records'] && !isPrivate(repo, session)

/** Baton's own lines for the end of a session's brief, or ''. */
export const recordingGuidance = (clone: Clone, session: SessionRef | undefined): string =>
  session && isAskedToRecord(clone, session) ? GUIDANCE : ''

/** Has the session's first commit remind it, unless it records something before. */
export function armReminder(clone: Clone, session: SessionRef): void {
  if (isAskedToRecord(clone, session)) setReminder(clone.repo, session, REMINDER)
}
