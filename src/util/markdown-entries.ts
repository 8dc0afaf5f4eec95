import { plainSpaces } from './text.ts'

/** Splits Markdown notes into entries. Unlike the distiller's reading of Markdown, it drops no word. */

export interface Entry {
  /** The headings above it, outermost first. */
  headings: { level: number; text: string }[]
  /** A top-level bullet with all that is nested in it, a paragraph, a table's row or a block of code. */
  text: string
}

const COMMENT = /^[ \t]*<!--(?:(?!<!--)[\s\S])*?-->/gm
const FRONT_MATTER = /^\s*---\n(\w[\w-]*:[\s\S]*?)\n---[ \t]*(?:\n|$)/
const FENCE = /^\s*(?:```|~~~)(?!.*```)/
const HEADING = /^(#{1,6})[ \t]+(.*)/
const BULLET = /^(\s*)(?:[-*+•]|\d{1,3}[.)])(?:\s+(.*)|$)/
const RULE = /^[-*_=|:\s]{3,}$/

export function splitFrontMatter(markdown: string): { frontMatter?: string; body: string } {
  const [whole = '', frontMatter] = FRONT_MATTER.exec(markdown) ?? []
  return { frontMatter, body: markdown.slice(whole.length) }
}

export function entriesOf(markdown: string): Entry[] {
  const entries: Entry[] = []
  let headings: Entry['headings'] = []
  /** The entry that the next line may continue. A bullet's `indent` tells what is nested in it. */
  let open: { entry: Entry; indent?: number } | undefined
  let isInCode = false
  let isAfterBlank = false

  function begin(text: string, indent?: number): void {
    open = { entry: { headings, text }, indent }
    entries.push(open.entry)
  }
  function extend(text: string, joint = ' '): void {
    if (!open) begin(text)
    else open.entry.text += (/^$|[.:;]$/.test(open.entry.text.slice(-1)) ? ' ' : joint) + text
  }

  for (const line of plainSpaces(markdown).replace(COMMENT, '').split('\n')) {
    const text = line.trim()
    const indent = line.search(/\S/)
    const isNested = open?.indent !== undefined && indent > open.indent
    const [, marks, heading = ''] = HEADING.exec(line) ?? []
    const bullet = BULLET.exec(line)
    if (FENCE.test(line)) isInCode = !isInCode
    else if (isInCode) extend(text)
    else if (marks) {
      const level = marks.length
      headings = [...headings.filter((outer) => outer.level < level), { level, text: heading.trim() }]
      open = undefined
    } else if (RULE.test(text)) open = undefined
    else if (bullet && isNested) extend(bullet[2] ?? '', '; ')
    else if (bullet) begin(bullet[2] ?? '', indent)
    else if (text.startsWith('|') && !isNested) begin(text.replace(/^\||\|$/g, ''))
    else if (text && (isNested || !isAfterBlank)) extend(text.replace(/^> ?/, ''))
    else if (text) begin(text.replace(/^> ?/, ''))
    isAfterBlank = text === ''
  }
  return entries.map((entry) => ({ ...entry, text: entry.text.trim() })).filter(({ text }) => text)
}

/** A memory line is read on its own, so it is prefixed with the headings that it stood under. */
export const underHeadings = (headings: readonly string[], text: string): string =>
  [...headings.map((heading) => heading.replace(/:$/, '')).filter(Boolean), text].join(': ')
