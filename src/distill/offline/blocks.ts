/** Markdown as people and agents write it, read line by line. */

export interface Block {
  kind: 'heading' | 'item' | 'text' | 'code'
  /** One line, without emphasis, link targets or pictographs. */
  text: string
  /** A heading's level, or an item's indentation. */
  depth: number
  /** An item's number or letter. */
  marker?: string
}

/** What follows this much of one line is a paste, and bounding it bounds the cost of every later pattern. */
const MAX_LINE = 4000
const MAX_CODE = 200

const FENCE = /^\s*(?:```|~~~)(?!.*```)/
const HEADING = /^(#{1,6}) +(.*)/
const BOLD_LINE = /^\*\*([^*]{1,100})\*\*(?::| \([^)]{1,60}\):?)?$/
const ITEM = /^(\s*)(?:[-*+•✅❌✓]|(\d{1,2}|[A-Ea-e])[.)]|(\d{1,2})、)(?: +|(?<=、))(?:\[[ x]\] )?(.*)/u
const RULE = /^(?:[-*_=─━|:\s]+|"""|''')$/
const DECORATION =
  /(`[^`]*`)|\[([^[\]]{1,200})\]\([^()\s]{1,500}\)|\*\*|(?<![\w*])[*_]([A-Za-z][A-Za-z ']{0,40})[*_](?![\w*]|\.\w)|[\u2600-\u27bf\u{1f300}-\u{1faff}]\ufe0f?(?:\u200d[\u2190-\u2bff\u{1f300}-\u{1faff}]\ufe0f?)*/gu

const plain = (text: string) =>
  text
    .replace(DECORATION, (_, code, label, stressed) => code ?? label ?? stressed ?? '')
    .replace(/\s{2,}|\t/g, ' ')
    .trim()

function rowOf(line: string): Block {
  const [first = '', ...rest] = line.split('|').map(plain).filter(Boolean)
  const [, marker, name = first] = /^(\d{1,2}|[A-E])(?:$|[.)] (.*))/.exec(first) ?? []
  const [head, ...tail] = marker === first ? rest : [name, ...rest]
  return { kind: 'item', text: tail.length > 0 ? `${head}: ${tail.join('; ')}` : (head ?? ''), depth: 0, marker }
}

function blockOf(line: string): Block {
  const text = line.trim()
  if (text.startsWith('|')) return rowOf(text)
  const heading = HEADING.exec(text)
  if (heading) return { kind: 'heading', text: plain(heading[2] ?? ''), depth: heading[1]?.length ?? 1 }
  if (BOLD_LINE.test(text) && !/[.!]\*\*$/.test(text)) return { kind: 'heading', text: plain(text), depth: 7 }
  const item = ITEM.exec(line)
  if (!item) return { kind: 'text', text: plain(text.replace(/^> ?/, '')), depth: 0 }
  return { kind: 'item', text: plain(item[4] ?? ''), depth: item[1]?.length ?? 0, marker: item[2] ?? item[3] }
}

/** Whether a line was broken only to fit a margin. */
const wraps = (before: string, next: Block) =>
  next.kind === 'text' &&
  before.length > 45 &&
  !/[.!?:。！？：]$/.test(before) &&
  (before.length < 82 || /^[a-z(\u00df-\u00ff]/.test(next.text))

/** A quotation that runs over several lines, even one that is never closed, becomes one line. */
const QUOTATION = /^"(?!")[^"\n]{1,300}\n(?:[^\n]{0,200}\n){0,7}?(?:[^"\n]{0,200}"$|[^\n]{0,200}(?![\s\S]))/gm
const unbroken = (quotation: string) =>
  `"${quotation
    .replaceAll('"', '')
    .replace(/\s*\n(?:- )?/g, ' ')
    .trim()}"`

export function blocksOf(markdown: string): Block[] {
  const blocks: Block[] = []
  let code: Block | undefined
  let previous = ''
  for (const whole of markdown.replace(QUOTATION, unbroken).split('\n')) {
    const line = whole.slice(0, MAX_LINE).trimEnd()
    const last = blocks.at(-1)
    if (FENCE.test(line)) {
      code = code ? undefined : { kind: 'code', text: '', depth: 0 }
      if (code) blocks.push(code)
    } else if (code) {
      if (code.text.length <= MAX_CODE) code.text = `${code.text} ${line.trim()}`.trim()
    } else if (RULE.test(line)) {
      if (previous.startsWith('|')) blocks.pop() // The row above a table's rule only names its columns.
    } else if (line !== '') {
      const block = blockOf(line)
      // As in Markdown, deeply indented text is code. Most often it is pasted output.
      if (block.kind === 'text' && /^ {4}/.test(line) && last?.kind !== 'item') block.kind = 'code'
      if (
        last &&
        last.kind !== 'heading' &&
        last.kind !== 'code' &&
        last.text.length < MAX_LINE &&
        wraps(previous, block)
      )
        last.text += ` ${block.text}`
      else blocks.push(block)
    }
    previous = code || FENCE.test(line) || RULE.test(line) ? '' : line.trim()
  }
  return blocks
}
