import { kindOfName } from './labelled/labels.ts'
import type { Finder, Finding } from './rule.ts'
import { isAtLeast, isCommitOrUuid, type Shape, shapeOf } from './shapes.ts'
import { isListedWord } from './words.ts'

const HAS_COLUMN = /(?:pass|pwd|secret|token|key|contrase|senha)[^\n]{0,8}(?:[|,;\t]|\r?\n)/i
const DELIMITERS = ['|', '\t', ',', ';']
const LONGEST_HEADER = 300
const HEADING = /^[\s"*`]*([A-Za-zà-ü_][\wà-ü -]{0,24}?)?[\s"*`]*$/

interface Table {
  delimiter: string
  /** For each column, the least shape that makes a cell a secret, if its heading names one. */
  columns: (Shape | undefined)[]
}

function tableHeadedBy(line: string): Table | undefined {
  const delimiter = DELIMITERS.find((one) => line.includes(one))
  if (!delimiter || line.length > LONGEST_HEADER || !HAS_COLUMN.test(`${line}\n`)) return undefined
  const headings = line.split(delimiter).map((cell) => HEADING.exec(cell.trim()))
  if (headings.includes(null) || headings.filter((heading) => heading?.[1]).length < 2) return undefined
  const columns = headings.map((heading): Shape | undefined => {
    const kind = kindOfName(heading?.[1] ?? '')
    return kind && (kind === 'password' ? 'word' : kind === 'credential' ? 'mixed' : 'random')
  })
  return columns.some(Boolean) ? { delimiter, columns } : undefined
}

/** A cell is no sentence, so a word in it is not taken for a remark only because it ends like one. */
const shapeOfCell = (value: string): Shape =>
  /^[a-z]{5,40}$/.test(value) && shapeOf(value) === 'ordinary' && !isListedWord(value) ? 'word' : shapeOf(value)

function secretsInRow(cells: readonly string[], { columns }: Table, rowStart: number): Finding[] {
  let cellStart = rowStart
  return cells.flatMap((cell, index) => {
    const value = cell.trim().replace(/^["`]|["`]$/g, '')
    const start = cellStart + cell.indexOf(value)
    cellStart += cell.length + 1
    const least = columns[index]
    const isSecret = least && isAtLeast(shapeOfCell(value), least) && !(least === 'random' && isCommitOrUuid(value))
    return isSecret ? [{ kind: 'secret in a table', start, end: start + value.length, doubtful: true }] : []
  })
}

/** The cells under a heading such as "Password", in Markdown, CSV or the output of a query. */
export const tabledSecrets: Finder = (text) => {
  if (!text.includes('\n') || !HAS_COLUMN.test(text)) return []
  const findings: Finding[] = []
  let table: Table | undefined
  let start = 0
  for (const line of text.split('\n')) {
    const cells = table ? line.split(table.delimiter) : []
    if (table && cells.length === table.columns.length) findings.push(...secretsInRow(cells, table, start))
    else if (!/^[-+|: ]+$/.test(line)) table = tableHeadedBy(line)
    start += line.length + 1
  }
  return findings
}
