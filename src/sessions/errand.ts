import type { Item } from '../conversation/summary.ts'
import type { Conversation } from '../conversation/turn.ts'
import type { Session } from '../memory/session-file.ts'

/** An errand is a machine's session that holds no work to continue, such as a script's request for a commit message. */

/** A second prompt means that someone was talking to the agent, as through an editor that is built on its SDK. */
export function isErrand({ automation, turns }: Conversation): boolean {
  if (automation !== 'headless') return automation === 'internal'
  const entries = turns.flatMap((turn) => turn.entries)
  const prompts = entries.filter(({ kind }) => kind === 'prompt')
  return prompts.length <= 1 && !entries.some(({ kind }) => kind === 'edit' || kind === 'shell-edit')
}

function asErrands(item: Item): Item {
  if (item.section === 'Instructions' || item.section === 'Next steps') return { ...item, section: 'Context' }
  return item.section === 'Decisions' ? { ...item, tentative: true } : item
}

/** The session, marked with who ran it. An errand instructs nobody, leaves nothing open and adds nothing to the log. */
export function withAutomation(session: Session, conversation: Conversation): Session {
  const { automation } = conversation
  if (!automation) return session
  if (!isErrand(conversation)) return { ...session, automation }
  return { ...session, automation, errand: true, items: session.items.map(asErrands) }
}
