import type { List, PhrasingContent, RootContent } from 'mdast'
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough'
import { toMarkdown } from 'mdast-util-to-markdown'
import { type Span, spansOf } from '../util/code-spans.ts'

/** Stored text in Markdown for a forge. It is built as a tree, so the library does all the escaping. */

/**
 * A word that GitHub or GitLab would act on: a mention, an address, a link, mathematics, an emoji, or a reference such
 * as #1, !1, ~label, %milestone, &1, GH-1 or [issue:1]. They look for these after parsing, so an escape does not stop
 * them. Both leave code alone.
 */
const ACTIVE_WORD = /[@$]|[#!~%&^][\w"]|:\/\/|www\.|[a-z]-\d|:[\w+-]+:|[[*][\w-]+:|\[\[/i

/** The punctuation around an active word stays outside its code. */
const quieted = (text: string): Span[] =>
  text.split(/(\s+)/).flatMap((word) => {
    if (!ACTIVE_WORD.test(word)) return { text: word, isCode: false }
    const [, before = '', core = '', after = ''] = /^(\(?)(.*?)([.,;)]{0,3})$/s.exec(word) ?? []
    return [before, core, after].map((part, at) => ({ text: part, isCode: at === 1 }))
  })

/** The text as it reads, with what was in backticks as code. */
export function inert(text: string): PhrasingContent[] {
  const spans: Span[] = []
  for (const span of spansOf(text).flatMap((each) => (each.isCode ? each : quieted(each.text)))) {
    const last = spans.at(-1)
    // Two pieces of code side by side would run their backticks together.
    if (last?.isCode === span.isCode) last.text += span.text
    else if (span.text) spans.push({ ...span })
  }
  return spans.map(({ text, isCode }) => ({ type: isCode ? 'inlineCode' : 'text', value: text }))
}

export const heading = (depth: 2 | 3 | 4, text: string): RootContent => ({
  type: 'heading',
  depth,
  children: inert(text),
})

export const paragraph = (text: string): RootContent => ({ type: 'paragraph', children: inert(text) })

const aside = (note: string): PhrasingContent[] => [
  { type: 'text', value: ' ' },
  { type: 'emphasis', children: inert(`(${note})`) },
]

export const bullets = (lines: readonly { text: string; note?: string }[]): List => ({
  type: 'list',
  spread: false,
  children: lines.map(({ text, note }) => ({
    type: 'listItem',
    children: [{ type: 'paragraph', children: [...inert(text), ...(note ? aside(note) : [])] }],
  })),
})

export const markdownOf = (children: RootContent[]): string =>
  toMarkdown(
    { type: 'root', children },
    { bullet: '-', emphasis: '_', extensions: [gfmStrikethroughToMarkdown()] },
  ).trimEnd()
