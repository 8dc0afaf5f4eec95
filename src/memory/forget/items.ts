import type { Summary } from '../../summary.ts'
import { oneLine } from '../../text.ts'
import { derivedId } from '../mint.ts'

/** What stands where purged text was quoted. */
export const PURGED = '[purged]'

/** An item has no id in its session's file, so every clone derives one. A title gets its id in the same way. */
export const itemId = (session: string, text: string): string => derivedId('decision.inferred', session, oneLine(text))

/** The summary as it may be stored: what was forgotten is not captured again. */
export function withoutForgottenItems<Kept extends Summary>(name: string, summary: Kept, forgotten: Set<string>): Kept {
  if (forgotten.size === 0) return summary
  const isForgotten = (text: string) => forgotten.has(itemId(name, text))
  return {
    ...summary,
    title: isForgotten(summary.title) ? PURGED : summary.title,
    items: summary.items.filter(({ text }) => !isForgotten(text)),
  }
}

const ITEM_LINE = /^- (.*?)(?:<!-- t\d+ \w+ r\d+ -->\s*)?$/s

/** The text of a line of a session's file, if the line is an item. */
export function itemOn(line: string): string | undefined {
  const text = ITEM_LINE.exec(line)?.[1]
  return text === undefined ? undefined : oneLine(text)
}

/** The same, if the line is the title: its heading, or its field in the front matter. */
export function titleOn(line: string): string | undefined {
  const [, heading, field] = /^(?:# (.*)|title: (.*))$/s.exec(line) ?? []
  const title = field?.replace(/^"(.*)"$/s, (_, quoted: string) => quoted.replace(/\\(["\\])/g, '$1')) ?? heading
  return title === undefined ? undefined : oneLine(title)
}

/** A session's file without the items, or the title, that `goes` picks. Every other line stays as it is. */
export function dropItems(file: string, goes: (text: string) => boolean): string {
  const kept = file.split('\n').flatMap((line) => {
    const text = itemOn(line) ?? titleOn(line)
    if (text === undefined || !goes(text)) return line
    if (line.startsWith('- ')) return []
    return line.startsWith('#') ? `# ${PURGED}` : `title: "${PURGED}"`
  })
  const text = kept.join('\n')
  return text === file
    ? file
    : text.replace(/^## .*\n\n(?=## )/gm, '').replace(/(?<=^- .*\n)\n## .*\n$(?!\n)|^## .*\n$(?!\n)/m, '')
}
