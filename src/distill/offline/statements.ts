import type { Entry, Turn } from '../../conversation/turn.ts'
import { clip, oneLine } from '../../util/text.ts'
import type { Prompt } from '../content.ts'
import { answered } from './answers.ts'
import { CONCEDES } from './cues/claims.ts'
import { commitStatements, compactionStatements, isPlan, planStatements } from './documents.ts'
import { withExchange } from './exchange.ts'
import { commandStatements, formAnswer, promptStatements } from './prompts.ts'
import { read } from './reading.ts'
import { replyStatements, withAttempt } from './replies.ts'
import { type Clean, type Origin, type Statement, statement } from './statement.ts'
import { FACTOR, USER } from './weights.ts'

const MAX_PASTE = 200

const isEdit = (entry: Entry) => entry.kind === 'edit'
const isReply = (entry: Entry) => entry.kind === 'reply'
const isReport = (reply: string) => reply.length > 300 && /\n(?:#|[-*] |\d\. |\|)/.test(reply)

/** Reads a conversation in order, since a prompt can mean nothing without the reply before it. */
class Listener {
  readonly statements: Statement[] = []
  private lastReply = ''
  private lastAnswer: Statement[] = []
  /** The entries that edits followed, and the plans that another plan replaced first. */
  private readonly actedOn = new Set<Entry>()
  private readonly redrafted = new Set<Entry>()

  constructor(
    private readonly turns: readonly Turn[],
    private readonly clean: Clean,
  ) {
    let edited = false
    let planned = false
    for (const entry of turns.flatMap(({ entries }) => entries).reverse()) {
      if (edited) this.actedOn.add(entry)
      if (planned && entry.kind === 'plan') this.redrafted.add(entry)
      edited ||= isEdit(entry)
      planned = entry.kind === 'plan' || (planned && !isEdit(entry))
    }
  }

  hear(turn: Turn): void {
    const replies = turn.entries.filter(isReply)
    const worked = turn.entries.some(isEdit)
    if (CONCEDES.test(replies[0]?.text.slice(0, 100) ?? '')) {
      for (const doubted of this.lastAnswer) doubted.weight *= FACTOR.doubted
    }
    const agent: Origin = { turn: turn.number, speaker: 'agent' }
    const own = turn.entries.flatMap((entry) => {
      if (entry.kind === 'prompt') return this.fromPrompt(entry, replies[0]?.text ?? '', { ...agent, speaker: 'user' })
      if (entry.kind !== 'reply') return this.fromRecord(entry, agent)
      this.lastReply = withAttempt(this.clean(entry.text), entry === replies[0] ? '' : this.lastReply)
      const reports = entry === replies.at(-1) || isReport(entry.text)
      return replyStatements(
        read(this.lastReply),
        reports ? (worked ? 'reportOfWork' : 'answer') : 'betweenTools',
        agent,
      )
    })
    for (const said of this.statements.length === 0 ? own : withExchange(own)) this.statements.push(said)
    this.lastAnswer = worked ? [] : own.filter(({ speaker }) => speaker === 'agent')
  }

  private fromPrompt(prompt: Prompt, reply: string, origin: Origin): Statement[] {
    const text = this.clean(prompt.text).trim()
    if (prompt.via === 'command') return commandStatements(text, this.clean(reply), origin)
    if (prompt.question) return [formAnswer(this.clean(prompt.question), text, origin)]
    if (isPlan(text)) return planStatements(text, this.actedOn.has(prompt), origin)
    const { settled, rest } = answered(text, this.lastReply, origin)
    const said = [...settled, ...promptStatements(rest, origin)]
    // A session that opens with nothing but pasted code or output still has a subject.
    const isPaste = said.length === 0 && this.statements.length === 0 && rest !== ''
    return isPaste ? [statement('Progress', clip(oneLine(rest), MAX_PASTE), USER.remark, origin)] : said
  }

  private fromRecord(entry: Entry, origin: Origin): Statement[] {
    if (entry.kind === 'commit') return commitStatements(this.clean(entry.message), entry.sha, origin)
    if (entry.kind === 'plan' && !this.redrafted.has(entry))
      return planStatements(this.clean(entry.text), this.actedOn.has(entry), origin)
    if (entry.kind !== 'compaction' || !entry.summary) return []
    const latest = this.turns.slice(-2).flatMap(({ entries }) => entries)
    const recent = latest.indexOf(entry) > latest.findLastIndex(({ kind }) => kind === 'commit')
    return compactionStatements(
      this.clean(entry.summary),
      { alone: this.turns[0]?.entries[0] === entry, recent },
      origin,
    )
  }
}

/** Everything said in the turns that could become an item, in order. */
export function statementsOf(turns: readonly Turn[], clean: Clean): Statement[] {
  const listener = new Listener(turns, clean)
  for (const turn of turns) listener.hear(turn)
  return listener.statements
}
