import { spawnSync } from 'node:child_process'
import { stripVTControlCharacters, styleText } from 'node:util'
import { widthOfAnyText } from '../../util/wide-text.ts'

export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY)

const usesColour = () => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'

export const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  usesColour() ? styleText(style, text, { validateStream: false }) : text

/** Latin letters and common punctuation, which take one column each. */
const NARROW = /^[ -~\u00ae-\u02ff\u2010-\u2027]*$/

function widthOf(text = ''): number {
  const plain = stripVTControlCharacters(text)
  return NARROW.test(plain) ? plain.length : widthOfAnyText(plain)
}

/** Aligns cells. The last one in a row is not padded. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => rows.reduce((most, row) => Math.max(most, widthOf(row[column])), 0))
  const padded = (cell: string, column: number) =>
    column < widths.length ? cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell)) : cell
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n')
}

const withFinalNewline = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`)

const ERASE_LINE = '\r\x1b[K'
const canRedraw = () => process.stderr.isTTY && process.env.TERM !== 'dumb'
let isProgressShown = false

const BAR_WIDTH = 24
const barOf = (share: number) => '█'.repeat(Math.round(Math.min(1, share) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')

/** One line on stderr that is rewritten, and erased by whatever is printed next. Only a terminal gets it. */
export function showProgress(label: string, done: number, total: number): void {
  if (!canRedraw()) return
  process.stderr.write(`${ERASE_LINE}${label} ${done}/${total} ${barOf(done / (total || 1))}`)
  isProgressShown = true
}

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write(ERASE_LINE)
  isProgressShown = false
}

/** For work that may take minutes, so that a log also gets a line for each tenth. */
export function progress(label: string): (done: number, total: number) => void {
  return (done, total) => {
    if (canRedraw()) showProgress(label, done, total)
    else if (done === total || done % Math.ceil(total / 10) === 0) process.stderr.write(`${label} ${done}/${total}\n`)
  }
}

/** Tells someone at a terminal what they are waiting for. It keeps its line, since git may ask for a password next. */
export function announce(text: string): void {
  clearProgress()
  if (process.stderr.isTTY) process.stderr.write(`${text}\n`)
}

export function print(text: string): void {
  clearProgress()
  process.stdout.write(withFinalNewline(text))
}

export function warn(text: string): void {
  clearProgress()
  process.stderr.write(`baton: ${text}\n`)
}

const COMMAND_NOT_FOUND = 127

function fitsTerminal(text: string): boolean {
  const { rows, columns } = process.stdout
  // A terminal that reports no size is not one to page on.
  if (!rows || !columns) return true
  const lines = text.split('\n', rows)
  return lines.reduce((height, line) => height + Math.ceil((widthOf(line) || 1) / columns), 0) < rows
}

/** Pages what does not fit the terminal, and prints plainly where there is no pager. */
export function page(text: string): void {
  const pager = process.env.BATON_PAGER ?? process.env.PAGER ?? (process.platform === 'win32' ? '' : 'less')
  if (pager && isInteractive() && process.env.TERM !== 'dumb' && !fitsTerminal(text)) {
    clearProgress()
    // Ctrl-C is the pager's to answer. Were Baton to exit on it, the pager and the shell would share the terminal.
    process.on('SIGINT', () => {})
    const { status } = spawnSync(process.platform === 'win32' ? pager : `trap : INT; ${pager}`, {
      shell: true,
      input: withFinalNewline(text),
      stdio: ['pipe', 'inherit', 'ignore'],
      env: { LESS: 'FRX', ...process.env },
    })
    if (status !== COMMAND_NOT_FOUND) return
  }
  print(text)
}
