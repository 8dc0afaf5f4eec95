import { SECTIONS, textsOf } from '../../src/conversation/summary.ts'
import { distil } from '../../src/distill/offline/distil.ts'

const reply = (text) => ({ kind: 'reply', text })
export const edit = (path) => ({ kind: 'edit', path: `/repo/${path}` })
export const ran = (command, failed = false) => ({ kind: 'command', command, failed })
const prompt = (text) => ({ kind: 'prompt', text, via: text.startsWith('/') ? 'command' : 'typed' })

/** Each turn is a list. A string is the prompt if it comes first, and a reply otherwise. */
export const conversation = (...turns) => ({
  records: 1,
  unreadable: 0,
  turns: turns.map((parts, index) => ({
    number: index + 1,
    entries: parts.map((part, at) => (typeof part === 'string' ? (at === 0 ? prompt : reply)(part) : part)),
  })),
})

/** The summary's texts by section, without the empty sections. */
export function sections(...turns) {
  const { items } = distil(conversation(...turns), ['/repo'])
  return Object.fromEntries(
    SECTIONS.map((section) => [section, textsOf(items, section)]).filter(([, texts]) => texts.length > 0),
  )
}
