import type { Entry, Turn } from '../conversation/turn.ts'
import { relativeText } from '../distill/paths.ts'
import { harnessNamed } from '../harness/registry.ts'
import type { Clone } from '../memory/clone.ts'
import { QUOTE_NOTICE, quoted } from '../memory/quote.ts'
import type { Known } from '../sessions/known.ts'
import { ownPart, rootsOf } from '../sessions/read-transcript.ts'
import { UserError } from '../util/errors.ts'
import { plainText } from '../util/text.ts'

/** A session's turns, from its transcript: redacted, and with no tool output or thinking. */
interface Dialogue {
  name: string
  id: string
  agent: string
  turns: Turn[]
}

export async function loadConversation(clone: Clone, { name, id, agent, source }: Known): Promise<Dialogue> {
  if (!source) {
    throw new UserError(`The transcript of ${name} is not on this machine, and the memory holds only its summary.`, {
      hint: `Read that with: baton show ${name}`,
    })
  }
  const transcripts = await harnessNamed(agent).transcripts()
  const reading = await transcripts.read(source.path, { redact: clone.redact, whole: true })
  const conversation = await ownPart(clone, source, reading.conversation)
  const roots = rootsOf(clone, source, conversation)
  const tidy = (_key: string, value: unknown) =>
    typeof value === 'string' ? plainText(relativeText(value, roots)) : value
  const turns = conversation.turns.map((turn) => ({ ...turn, entries: withPlainEdits(turn.entries) }))
  return { name, id, agent, turns: JSON.parse(JSON.stringify(turns), tidy) }
}

/** Fingerprints are never shown, and a run of edits to one file is shown as one. */
const withPlainEdits = (entries: readonly Entry[]): Entry[] =>
  entries.flatMap((entry, index): Entry | [] => {
    if (entry.kind !== 'edit') return entry
    const next = entries[index + 1]
    return next?.kind === 'edit' && next.path === entry.path ? [] : { kind: 'edit', path: entry.path, at: entry.at }
  })

function entryText(entry: Entry): string {
  switch (entry.kind) {
    case 'prompt':
      return `${entry.question ? `Agent asked: ${entry.question}\n` : ''}User: ${entry.text}`
    case 'reply':
      return `Agent: ${entry.text}`
    case 'report':
      return `Subagent: ${entry.text}`
    case 'shell-edit':
      return `Changed through the shell: ${entry.path}`
    case 'plan':
      return `Plan: ${entry.text}`
    case 'todos':
      return ['Tasks:', ...entry.todos.map(({ text, status }) => `- [${status}] ${text}`)].join('\n')
    case 'edit':
      return `Edited: ${entry.path}`
    case 'command':
      return `${entry.failed ? 'Ran, and it failed' : 'Ran'}: ${entry.command}`
    case 'commit':
      return `Committed${entry.sha ? ` ${entry.sha}` : ''}: ${entry.message}`
    case 'compaction':
      return 'The context was compacted.'
  }
}

export const describeConversation = ({ name, agent, turns }: Dialogue): string =>
  [
    `Baton memory: the conversation of ${name} (${agent}). ${QUOTE_NOTICE}`,
    ...turns.map(({ number, startedAt, entries }) => {
      const when = startedAt ? `, ${startedAt.slice(0, 16).replace('T', ' ')}` : ''
      return `# Turn ${number}${when}\n${quoted(entries.map(entryText).join('\n'))}`
    }),
  ].join('\n\n')
