import type { Entry, Turn } from '../../turn.ts'
import { answered } from './answers.ts'
import * as cue from './cues.ts'
import { commitStatements, compactionStatements, isPlan, planStatements } from './documents.ts'
import { withExchange } from './exchange.ts'
import type { Passage } from './passages.ts'
import { promptStatements } from './prompts.ts'
import { read } from './reading.ts'
import { replyStatements } from './replies.ts'
import { type Origin, type Statement, statement } from './statement.ts'
import { isForeign } from './terms.ts'
import { P } from './tune.ts'

type Prompt = Extract<Entry, { kind: 'prompt' }>

const isEdit = (entry: Entry) => entry.kind === 'edit'
const isReport = (reply: string) => reply.length > 300 && /\n(?:#|[-*] |\d\. |\|)/.test(reply)

function fromPrompt({ text, via, question }: Prompt, offered: readonly Passage[], origin: Origin): Statement[] {
  if (via === 'answer' && question)
    return [statement('Decisions', `${question} → ${text.replace(/ \(recommended\)/i, '')}`, P.userCue, origin)]
  const { settled, rest } = answered(text.trim(), offered, origin)
  return [...settled, ...promptStatements(rest, !isForeign(rest), origin)]
}

/** A bare slash command is explained by what the agent first said that it would do. It can be a goal, but no more. */
function fromCommand(command: string, reply: string, origin: Origin): Statement[] {
  const [, name, words] = /^(\S+)\s*(.*)/s.exec(command) ?? []
  const [first, ...rest] = promptStatements(words ?? '', false, origin)
  if (first) return [statement(first.section, `${name} ${first.text}`, first.weight, origin), ...rest]
  if (words) return [statement('Instructions', command, 1, origin)]
  const intention = read(reply)[0]?.sentences[0]?.replace(/^(?:I'll|I will|Let me) /, '')
  return [statement('Instructions', intention ? `${name}: ${intention}` : command, 0, origin)]
}

/** Everything said in the turns that could become an item, in order. `clean` is applied to each text first. */
export function statementsOf(turns: readonly Turn[], clean: (text: string) => string): Statement[] {
  const lastEdit = turns.flatMap(({ entries }) => entries).findLastIndex(isEdit)
  const lastPlan = turns.flatMap(({ entries }) => entries).findLast((entry) => entry.kind === 'plan')
  const statements: Statement[] = []
  let offered: Passage[] = []
  let position = -1
  let lastAnswer: Statement[] = []

  function from(
    entry: Entry,
    { number: turn, entries }: Turn,
    standing: { last?: Entry; worked: boolean },
  ): Statement[] {
    const agent: Origin = { turn, speaker: 'agent' }
    switch (entry.kind) {
      case 'prompt': {
        const user: Origin = { turn, speaker: 'user' }
        const text = clean(entry.text)
        if (entry.via === 'command')
          return fromCommand(text, clean(entries.find((own) => own.kind === 'reply')?.text ?? ''), user)
        if (isPlan(text)) return planStatements(text, position < lastEdit, user)
        return fromPrompt({ ...entry, text, question: entry.question && clean(entry.question) }, offered, user)
      }
      case 'reply':
        offered = read(clean(entry.text))
        return replyStatements(
          offered,
          { reports: entry === standing.last || isReport(entry.text), worked: standing.worked },
          agent,
        )
      case 'plan':
        return entry === lastPlan || position < lastEdit
          ? planStatements(clean(entry.text), position < lastEdit, agent)
          : []
      case 'commit':
        return commitStatements(clean(entry.message), entry.sha, agent)
      case 'compaction':
        return compactionStatements(
          clean(entry.summary ?? ''),
          { alone: statements.length === 0, recent: turns.slice(-2).some(({ number }) => number === turn) },
          agent,
        )
      default:
        return []
    }
  }

  for (const turn of turns) {
    const standing = {
      last: turn.entries.findLast((entry) => entry.kind === 'reply'),
      worked: turn.entries.some(isEdit),
    }
    const opening = turn.entries.find((entry) => entry.kind === 'reply')?.text.slice(0, 100) ?? ''
    if (cue.CONCEDES.test(opening)) for (const doubted of lastAnswer) doubted.weight *= P.conceded
    const own = turn.entries.flatMap((entry) => {
      position++
      return from(entry, turn, standing)
    })
    for (const said of statements.length === 0 ? own : withExchange(own)) statements.push(said)
    lastAnswer = standing.worked ? [] : own.filter(({ speaker }) => speaker === 'agent')
  }
  return statements
}
