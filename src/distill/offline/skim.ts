import type { Entry, Turn } from '../../conversation/turn.ts'
import { changesCode } from '../content.ts'

/** The newest text is read word for word up to this many characters. Of what is older, only the telling lines are. */
const READ_CLOSELY = 30_000
/** Before this many of the newest turns, a turn keeps only what may be a decision, a dead end or a rule. */
const SKIMMED_TURNS = 60
const OPENING = 250
const SHORT_ANSWER = 40
const SHORT_REPORT = 1500

const TELLING =
  /decid|decision|chose|go(?:ing)?\swith|(?:['’]ll|will|['’]s)\suse|tried|n['’]t\swork|not\swork|follow-up|todo|root\scause|决定|決定|решил/i
/** A commit and a closing report tell a decision as a change. */
const TELLING_OF_WORK = new RegExp(
  `${TELLING.source}|instead|rather\\sthan|because|replac|switch|to\\s(?:avoid|prevent)`,
  'i',
)
const RULE = new RegExp(`${TELLING.source}|instead|never|always|don['’]t|do\\snot|must`, 'i')
const TELLING_USER = new RegExp(`${RULE.source}|please`, 'i')

/** The lines that open a text, if `keepsOpening`, and those that may hold a decision, a rule or a dead end. */
function tellingLines(text: string, keepsOpening: boolean, telling = TELLING): string {
  if (!keepsOpening && !telling.test(text)) return ''
  let room = keepsOpening ? OPENING : 0
  const prose = text.split('```').filter((_, index) => index % 2 === 0)
  return prose
    .flatMap((part) => part.split('\n\n'))
    .flatMap((paragraph) => paragraph.split(/\n(?=[-*] |\d\. |\|)/))
    .filter((line) => {
      const opens = room > 0
      room -= line.length
      return opens || telling.test(line)
    })
    .join('\n\n')
}

function skimmed({ entries }: Turn, answer: Entry | undefined): Entry[] {
  const lastReply = entries.findLast(({ kind }) => kind === 'reply')
  const didWork = entries.some(changesCode)
  const isPickedFrom = answer?.kind === 'prompt' && answer.text.length < SHORT_ANSWER
  return entries.map((entry) => {
    if (entry.kind === 'commit') return { ...entry, message: tellingLines(entry.message, true, TELLING_OF_WORK) }
    if (entry.kind === 'compaction') return { ...entry, summary: tellingLines(entry.summary ?? '', false) }
    if (!('text' in entry) || (entry === lastReply && isPickedFrom && entry.text.endsWith('?'))) return entry
    if (entry.kind === 'prompt') return { ...entry, text: tellingLines(entry.text, true, TELLING_USER) }
    const opens = entry.kind === 'plan' || entry === lastReply
    return { ...entry, text: tellingLines(entry.text, opens, opens && didWork ? TELLING_OF_WORK : TELLING) }
  })
}

const isLasting = (entry: Entry) =>
  entry.kind === 'prompt' ? RULE.test(entry.text) : entry.kind !== 'reply' || TELLING_OF_WORK.test(entry.text)

const lengthOf = (entry: Entry) =>
  'text' in entry ? entry.text.length : entry.kind === 'compaction' ? (entry.summary?.length ?? 0) : 0

/** One short sentence that announces the next tool call. "Let me try X" stays, since the next reply may tell how it went. */
const ANNOUNCEMENT =
  /^(?:(?:good|great|perfect|excellent)[.!,] )?(?:(?:now|next|first),? )?(?:let me|let's|I'll|I need to) (?:also |now )?(?:check|look|read|run|verify|update|add|fix|see|find|search|create|start|examine|commit|write|test|get)\b(?:(?![.!?] )[^\n]){0,160}$/i

/**
 * Without what is not worth the time to read: the announcements between tool calls, and most of a subagent's long
 * report, of which the agent then retells what matters.
 */
function thinned(turn: Turn): Turn {
  const replies = turn.entries.filter(({ kind }) => kind === 'reply')
  const entries = turn.entries.flatMap((entry) => {
    if (entry.kind === 'report' && entry.text.length > SHORT_REPORT)
      return { ...entry, text: tellingLines(entry.text, true) }
    const isBetweenTools = entry.kind === 'reply' && entry !== replies[0] && entry !== replies.at(-1)
    return isBetweenTools && ANNOUNCEMENT.test(entry.text) ? [] : entry
  })
  return { ...turn, entries }
}

/** A summary has room for little of a long session's middle, so that is skimmed. The first turn never is. */
export function skim(whole: readonly Turn[]): Turn[] {
  const turns = whole.map(thinned)
  let room = READ_CLOSELY
  const result = [...turns]
  for (const [index, turn] of [...turns.entries()].slice(1).reverse()) {
    const isOld = index < turns.length - SKIMMED_TURNS
    const read = isOld ? { ...turn, entries: turn.entries.filter(isLasting) } : turn
    if (room < 0) result[index] = { ...turn, entries: skimmed(read, turns[index + 1]?.entries[0]) }
    room -= turn.entries.reduce((sum, entry) => sum + lengthOf(entry), 0)
  }
  return result
}
