import type { Item } from '../conversation/summary.ts'
import type { Conversation, Entry } from '../conversation/turn.ts'
import type { Session } from '../memory/session-file.ts'

/** An errand is a machine's session that holds no work to continue, such as a script's request for a commit message. */

const WORKFLOW_COMMAND = /\bbaton[ -]flow\b/
/** A person's prompt on a command line is short. An orchestrator's is a template, whose rules are not the user's. */
const MIN_TEMPLATE_LENGTH = 2000

const entriesOf = ({ turns }: Conversation): Entry[] => turns.flatMap(({ entries }) => entries)
const promptsAmong = (entries: readonly Entry[]) =>
  entries.flatMap((entry) => (entry.kind === 'prompt' ? entry.text : []))

function isWork(entry: Entry): boolean {
  if (entry.kind === 'command') return WORKFLOW_COMMAND.test(entry.command)
  if (entry.kind === 'prompt') return entry.via === 'command' && WORKFLOW_COMMAND.test(entry.text)
  return entry.kind === 'edit' || entry.kind === 'shell-edit'
}

/** A second prompt means that someone was talking to the agent, as through an editor that is built on its SDK. */
export function isErrand(conversation: Conversation): boolean {
  if (conversation.automation !== 'headless') return conversation.automation === 'internal'
  const entries = entriesOf(conversation)
  return promptsAmong(entries).length <= 1 && !entries.some(isWork)
}

const asContext = (item: Item): Item => ({ ...item, section: 'Context' })

function asErrands(item: Item): Item {
  if (item.section === 'Instructions' || item.section === 'Next steps') return asContext(item)
  return item.section === 'Decisions' ? { ...item, tentative: true } : item
}

/** The session, marked with who ran it. An errand instructs nobody, leaves nothing open and adds nothing to the log. */
export function withAutomation(session: Session, conversation: Conversation): Session {
  const { automation, turns } = conversation
  if (!automation) return session
  if (isErrand(conversation)) return { ...session, automation, errand: true, items: session.items.map(asErrands) }
  const templated = turns.filter(({ entries }) => promptsAmong(entries).join('').length >= MIN_TEMPLATE_LENGTH)
  const isTemplates = ({ section, turn }: Item) =>
    section === 'Instructions' && templated.some(({ number }) => number === turn)
  return { ...session, automation, items: session.items.map((item) => (isTemplates(item) ? asContext(item) : item)) }
}
