import { oneLine } from '../../util/text.ts'
import { PURGED } from './quotes.ts'

/** Edits a session's file line by line, so that what this release does not understand is kept. */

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
  if (kept.join('\n') === file) return file
  // Empty sections go too, so that the file is what a new capture would write.
  const [head = '', ...sections] = kept.join('\n').split(/^(?=## )/m)
  const left = sections.map((section) => `${section.trimEnd()}\n`).filter((section) => /\n./.test(section))
  return head + left.join('\n')
}
