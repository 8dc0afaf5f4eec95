/** The marked block that `rules export` keeps in a Markdown file. All else in the file stays as it is. */
import { fromMarkdown } from 'mdast-util-from-markdown'
import { UserError } from '../../util/errors.ts'
import { lineOfRule, type Rule } from './rule.ts'

const START = '<!-- baton:rules:start (written by `baton rules export`, which replaces any edit) -->'
const END = '<!-- baton:rules:end -->'
const MARK = /^\s*<!--\s*baton:rules:(start|end)\b/

/** Where the block starts and ends. Marks in a code sample are not the block's. */
export function blockIn(markdown: string, shownAs: string): [start: number, end: number] | undefined {
  const marks = fromMarkdown(markdown).children.flatMap((node) => {
    const kind = node.type === 'html' && MARK.exec(node.value)?.[1]
    const start = node.position?.start.offset ?? 0
    return kind ? { kind, start, end: markdown.indexOf('-->', start) + '-->'.length } : []
  })
  const [first, second] = marks
  if (!first) return undefined
  if (marks.length === 2 && first.kind === 'start' && second?.kind === 'end') return [first.start, second.end]
  throw new UserError(`${shownAs} must have one baton:rules:start comment, and then one baton:rules:end.`, {
    hint: 'Mend them, or delete the block, and export again.',
  })
}

const CODE_SPAN = /(`[^`]+`)/

/** A rule must not open a comment or a block of its own, and an agent would load the file that an `@path` names. */
const asText = (line: string) =>
  line
    .split(CODE_SPAN)
    .map((part, at) =>
      at % 2 === 1 ? part : part.replace(/<(?=[!/?a-z])/gi, '\\<').replace(/(?<=^|\s)@[^\s`]*[^\s`.,;:!?)]/g, '`$&`'),
    )
    .join('')
    .replace(/^(?:[#>+~-]|\* |```)/, '\\$&')
    .replace(/^(\d+)([.)] )/, '$1\\$2')

/** With a line feed at the end of each line but the last. */
export const blockOf = (rules: readonly Rule[]): string =>
  [
    START,
    '',
    ...(rules.length > 0 ? ['## Team rules', '', ...rules.map((rule) => `- ${asText(lineOfRule(rule))}`), ''] : []),
    END,
  ].join('\n')
