/** Cuts a conversation into the sentences that the classifier is asked about. */
import type { Item } from '../../conversation/summary.ts'
import type { Entry, Turn } from '../../conversation/turn.ts'
import { changesCode, type Prompt } from '../content.ts'
import { answered, formAnswer } from './answers.ts'
import type { Role } from './classifier/roles.ts'
import type { Clean } from './clean.ts'
import { type Passage, passagesOf } from './passages.ts'
import { withoutFiller } from './sentences.ts'

export type Origin = Pick<Item, 'turn' | 'speaker'>

/** The kind of text that a sentence stands in. */
export type Source =
  | 'prompt'
  /** An option that the user picked, or an answer in a form. */
  | 'pick'
  | 'plan'
  | 'subject'
  | 'commitBody'
  /** The last reply of a turn that changed the code. */
  | 'report'
  /** The last reply of any other turn. */
  | 'answer'
  | 'betweenTools'
  | 'compaction'

export interface Candidate {
  text: string
  source: Source
  passage: Pick<Passage, 'kind' | 'topic' | 'alternative'>
  /** How many sentences of its entry come before it. */
  position: number
  /** Set where the conversation's shape leaves no doubt, as with "not yet" in answer to an offer. */
  knownRole?: Role
}

/** The sentences of one entry. */
export interface Speech {
  entry: Entry
  origin: Origin
  candidates: Candidate[]
}

const TRAILER = /^(?:[A-Z][\w-]*-[\w-]+: |.{0,4}Generated with ).*$/gm
const TRAILING_NARRATION = /(?: [-–—]|[,;])(?: so| and)? (?:let me|I'll (?:check|look|verify))\b.*/i

const isPlan = (prompt: string): boolean => /^(?:.*\n+){0,2}# \S/.test(prompt.slice(0, 400)) && /\n## /.test(prompt)

const isStructured = (reply: string) => reply.length > 300 && /\n(?:#|[-*] |\d\. |\|)/.test(reply)

export function candidatesIn(markdown: string, source: Source): Candidate[] {
  const candidates: Candidate[] = []
  for (const passage of passagesOf(markdown)) {
    for (const sentence of passage.sentences) {
      const text = withoutFiller(source === 'prompt' ? sentence : sentence.replace(TRAILING_NARRATION, '.'))
      if (text) candidates.push({ text, source, passage, position: candidates.length })
    }
  }
  return candidates
}

export const alone = (text: string, source: Source, knownRole?: Role): Candidate => ({
  text,
  source,
  passage: { kind: 'text', topic: '', alternative: false },
  position: 0,
  knownRole,
})

function inPrompt(prompt: Prompt, replyBefore: string, clean: Clean): Candidate[] {
  const text = clean(prompt.text).trim()
  if (prompt.via === 'command') return candidatesIn(text.replace(/^\S+\s*/, ''), 'prompt')
  if (prompt.question) return [alone(formAnswer(clean(prompt.question), text), 'pick')]
  if (isPlan(text)) return candidatesIn(text, 'plan')
  const { settled, rest } = answered(text, replyBefore)
  return [...settled.map(({ text, source, role }) => alone(text, source, role)), ...candidatesIn(rest, 'prompt')]
}

function inCommit(message: string): Candidate[] {
  const [subject = '', ...body] = message.replace(TRAILER, '').trim().split('\n')
  return [alone(subject, 'subject'), ...candidatesIn(body.join('\n'), 'commitBody')]
}

function inCompaction(summary: string): Candidate[] {
  // The summary's parts are numbered lines, which are headings in all but their markup.
  const body = summary.replace(/^\d{1,2}\. \**([^:\n*]{3,40})\**:\** */gm, '## $1\n')
  return candidatesIn(body.slice(Math.max(body.indexOf('## '), 0)), 'compaction')
}

/** A subagent's edits stand just before its report. One that made none could only find things out and advise. */
const inReport = (report: string, before: Entry | undefined) =>
  candidatesIn(report, before && changesCode(before) ? 'report' : 'answer')

/** "That failed" is about what the reply before it set out to try. */
function withAttempt(reply: string, before: string): string {
  if (!/^(?:that|this|it) (?:also |still )?(?:failed|did(?:n['’]t| not) (?:work|help)|made no difference)/i.test(reply))
    return reply
  const attempt = /\b(?:let me|I'll|let's) try (.{3,150}?)[.:]?$/i.exec(before.slice(-200).trim())?.[1]
  return attempt ? `Tried ${attempt}, but t${reply.replace(/^it/i, 'that').slice(1)}` : reply
}

/** The speeches of each turn. They are read in order, since a prompt can mean nothing without the reply before it. */
export function speechesOf(turns: readonly Turn[], clean: Clean): Speech[][] {
  let lastReply = ''
  return turns.map(({ number: turn, entries }) => {
    const replies = entries.filter(({ kind }) => kind === 'reply')
    const closing = entries.some(changesCode) ? 'report' : 'answer'
    function inEntry(entry: Entry, at: number): Candidate[] {
      if (entry.kind === 'prompt') return inPrompt(entry, lastReply, clean)
      if (entry.kind === 'commit') return inCommit(clean(entry.message))
      if (entry.kind === 'plan') return candidatesIn(clean(entry.text), 'plan')
      if (entry.kind === 'compaction') return inCompaction(clean(entry.summary ?? ''))
      if (entry.kind === 'report') return inReport(clean(entry.text), entries[at - 1])
      if (entry.kind !== 'reply') return []
      lastReply = withAttempt(clean(entry.text), entry === replies[0] ? '' : lastReply)
      return candidatesIn(lastReply, entry === replies.at(-1) || isStructured(entry.text) ? closing : 'betweenTools')
    }
    return entries.map((entry, at): Speech => {
      return {
        entry,
        origin: { turn, speaker: entry.kind === 'prompt' ? 'user' : 'agent' },
        candidates: inEntry(entry, at),
      }
    })
  })
}
