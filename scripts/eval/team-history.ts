/** A team's published sessions, as recall would have met them: each prompt, and the sessions that had ended before it. */
import { OFFLINE } from '../../src/conversation/summary.ts'
import type { Conversation, Entry } from '../../src/conversation/turn.ts'
import { hasContent } from '../../src/distill/content.ts'
import { distil } from '../../src/distill/offline/distil.ts'
import { editedFiles } from '../../src/distill/paths.ts'
import type { Session } from '../../src/memory/session-file.ts'
import { withAutomation } from '../../src/sessions/errand.ts'
import { UserError } from '../../src/util/errors.ts'
import { compareText } from '../../src/util/text.ts'
import { git, readTranscript, rootsOf, transcriptsIn } from './mirror.ts'

export interface Asked {
  /** Its session's name, and its turn there. */
  session: string
  turn: number
  text: string
  time: string
  branch?: string
  /** What the session had edited by then, the last first. */
  files: string[]
  isUnderWay: boolean
}

export interface TeamHistory {
  /** The oldest first. Each is named by the start of its transcript's blob. */
  sessions: Session[]
  prompts: Asked[]
}

const NAME_LENGTH = 12

function sessionOf(name: string, conversation: Conversation): Session {
  const { turns, branch, records, startedAt = '', endedAt = '' } = conversation
  const roots = rootsOf(conversation)
  const identity = { name, id: name, agent: '', author: '', email: '', distiller: OFFLINE, revision: 1 }
  const work = { ...distil(conversation, roots), files: editedFiles(turns, roots) }
  return withAutomation({ ...identity, ...work, branch, records, startedAt, endedAt }, conversation)
}

/** The reader splits a plan from the prompt that brought it, and the hook gets both. */
const asTyped = (prompt: string, next: Entry | undefined): string =>
  next?.kind === 'plan' && prompt.startsWith('Implement the plan')
    ? `Implement the following plan:\n\n${next.text}`
    : prompt

/** An answer to a question, or the reason for a rejection, reaches no prompt hook. */
function promptsOf(session: string, conversation: Conversation): Asked[] {
  const { turns, branch } = conversation
  const prompts: Asked[] = []
  for (const [at, { number: turn, startedAt: time, entries }] of turns.entries()) {
    const [first, second] = entries
    if (!time || first?.kind !== 'prompt' || first.via === 'answer' || first.via === 'rejection') continue
    const files = editedFiles(turns.slice(0, at), rootsOf(conversation)).reverse()
    prompts.push({
      session,
      turn,
      text: asTyped(first.text, second),
      time,
      branch,
      files,
      isUnderWay: prompts.length > 0,
    })
  }
  return prompts
}

/** Of the sessions that ended before `until`. */
export async function readTeamHistory(mirror: string, until: string): Promise<TeamHistory> {
  const history: TeamHistory = { sessions: [], prompts: [] }
  for (const blob of transcriptsIn(mirror)) {
    try {
      const conversation = await readTranscript(git(mirror, 'cat-file', 'blob', blob))
      if (!hasContent(conversation) || !conversation.endedAt || conversation.endedAt >= until) continue
      const session = sessionOf(blob.slice(0, NAME_LENGTH), conversation)
      if (session.errand) continue
      history.sessions.push(session)
      history.prompts.push(...promptsOf(session.name, conversation))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
    }
  }
  history.sessions.sort((a, b) => compareText(a.endedAt, b.endedAt))
  history.prompts.sort((a, b) => compareText(a.time, b.time))
  return history
}
