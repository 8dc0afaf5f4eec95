import * as z from 'zod/mini'
import { parseJson } from '../../src/util/text.ts'

/** The baselines read the records themselves, so that a change to Baton's reader cannot move them. */
const Message = z.object({
  type: z.enum(['user', 'assistant']),
  isMeta: z.optional(z.literal(false)),
  isCompactSummary: z.optional(z.literal(false)),
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.optional(z.string()) }))]),
  }),
})

/** A message of Codex's, in the shape of Claude Code's. */
const CodexMessage = z.pipe(
  z.object({
    type: z.literal('response_item'),
    payload: z.object({
      type: z.literal('message'),
      role: z.enum(['user', 'assistant']),
      content: z.array(z.object({ text: z.optional(z.string()) })),
    }),
  }),
  z.transform(({ payload: { role, content } }) => {
    const said = content.filter(({ text = '' }) => role !== 'user' || !/^\s*(?:# AGENTS.md|<[a-z_]+[ >])/.test(text))
    return { type: role, message: { content: said.map(({ text }) => ({ type: 'text', text })) } }
  }),
)
const AnyMessage = z.union([Message, CodexMessage])

const INJECTED = [
  '<command-',
  '<local-command',
  '<bash-',
  '<task-notif',
  '<ide_',
  '<system-rem',
  '[Request interrupted',
  'Operation stopped by hook',
]

export interface Said {
  speaker: 'User' | 'Assistant'
  text: string
}

export function dialogueOf(transcript: string): Said[] {
  return transcript.split('\n').flatMap((line) => {
    const record = AnyMessage.safeParse(parseJson(line)).data
    if (!record) return []
    const { content } = record.message
    const speaker = record.type === 'user' ? 'User' : 'Assistant'
    const texts =
      typeof content === 'string' ? [content] : content.map((block) => (block.type === 'text' && block.text) || '')
    return texts
      .map((text): Said => ({ speaker, text: text.trim() }))
      .filter(({ text }) => text !== '' && !(speaker === 'User' && INJECTED.some((start) => text.startsWith(start))))
  })
}

const labelled = ({ speaker, text }: Said) => `${speaker}: ${text}`

/** The end of the conversation. */
export const tail = (dialogue: readonly Said[], budget: number): string =>
  dialogue.map(labelled).join('\n\n').slice(-budget)

/** Each prompt and each turn's last reply, without code blocks, all cut to the greatest multiple of five that fits. */
export function turns(dialogue: readonly Said[], budget: number): string {
  const lines = dialogue
    .filter(({ speaker }, index) => speaker === 'User' || dialogue[index + 1]?.speaker !== 'Assistant')
    .map((said) =>
      labelled(said)
        .replace(/```.*?```/gs, '')
        .replace(/\s+/g, ' '),
    )
  const sizeAt = (width: number) => lines.reduce((size, line) => size + Math.min(line.length, width) + 1, -1)
  let width = budget
  while (width > 0 && sizeAt(width) > budget) width -= 5
  return lines.map((line) => line.slice(0, width)).join('\n')
}
