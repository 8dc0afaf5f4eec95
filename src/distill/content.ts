import { HOUSEKEEPING } from '../conversation/housekeeping.ts'
import type { Conversation, Entry, Turn } from '../conversation/turn.ts'

const SLASH_COMMAND = /^[/$]([\w:.-]+)(?:\s|$)/
const OWN_COMMAND = /^(?:[\w-]+:)?(?:recover|baton(?:[-:].*)?)$/
/** Unlike Baton's other commands, this one carries the user's request when words follow it. */
const DESCRIBES_WORK = /^[/$](?:[\w-]+:)?baton-flow(?:\s+--(?:scope|stage|phase)[\s=]+\S+)*\s+[^\s-]\S*\s+\S/
const OWN_PROGRAM = /(?:^|[;&|(!] ?)(?:[\w.:~/\\-]{0,200}[/\\])?(?:git[- ])?baton(?:\s|$)/
const GREETING =
  /^(?:(?:hi|hello|hey|hiya|yo|howdy|good (?:morning|afternoon|evening)|(?<= )there|(?<= )again|thanks|thank you|bye|goodbye|exit|quit|hola|hallo|bonjour|salut|ciao|olá|привет|你好|こんにちは|안녕하세요)(?:(?<=hi|hello|hey|thanks) [a-z]+(?=[\s!.]*$))?[\s!.,。！]*){1,3}$/i

export type Prompt = Extract<Entry, { kind: 'prompt' }>

export const changesCode = ({ kind }: Entry): boolean => kind === 'edit' || kind === 'commit'

const isWork = (entry: Entry) => changesCode(entry) || entry.kind === 'plan'
const READS_MEMORY = /baton\s+(?:recover|brief|show|pickup|open|list|search|log|why|review|recall)\b/
const runsBaton = (command: string) => command.includes('baton') && OWN_PROGRAM.test(command)

function asksNothing({ text }: Prompt): boolean {
  const said = text.trim()
  const name = SLASH_COMMAND.exec(said)?.[1]
  if (name !== undefined) return HOUSEKEEPING.has(name) || (OWN_COMMAND.test(name) && !DESCRIBES_WORK.test(said))
  return said === '' || (said.length < 60 && GREETING.test(said))
}

/** Until the agent does work of its own, what it says after Baton's output only retells that output. */
function ownEntries({ entries }: Turn): Entry[] {
  let idle = false
  let retelling = false
  return entries.filter((entry) => {
    // A shell edit is only evidence for links.
    if (entry.kind === 'shell-edit') return false
    if (entry.kind === 'command') {
      retelling = runsBaton(entry.command) && (retelling || READS_MEMORY.test(entry.command))
      // A command whose outcome is unknown must not pass for one that succeeded.
      return !runsBaton(entry.command) && entry.failed !== undefined
    }
    if (entry.kind === 'prompt' || isWork(entry)) {
      idle = entry.kind === 'prompt' && asksNothing(entry)
      retelling = false
    }
    return entry.kind === 'compaction' || !(idle || retelling)
  })
}

/** The turns without housekeeping commands, greetings, Baton's own output and the replies to those. */
export const ownTurns = (turns: readonly Turn[]): Turn[] =>
  turns.map((turn) => ({ ...turn, entries: ownEntries(turn) })).filter(({ entries }) => entries.length > 0)

/** Whether anything was asked or done that a successor could want. */
export const hasContent = ({ turns }: Conversation): boolean =>
  turns.some((turn) =>
    ownEntries(turn).some((entry) => (entry.kind === 'compaction' ? entry.summary : entry.kind !== 'command')),
  )
