import { spawnSync } from 'node:child_process'
import { stripVTControlCharacters, styleText } from 'node:util'

export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY)

const usesColour = () => process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb'

export const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
  usesColour() ? styleText(style, text) : text

/** Aligns cells. The last one in a row is not padded. */
export function columns(rows: readonly (readonly string[])[]): string {
  const width = (cell = '') => stripVTControlCharacters(cell).length
  const widths = (rows[0] ?? []).map((_, column) => rows.reduce((most, row) => Math.max(most, width(row[column])), 0))
  const padded = (cell: string, column: number) => cell + ' '.repeat((widths[column] ?? 0) - width(cell))
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n')
}

const withFinalNewline = (text: string) => (text === '' || text.endsWith('\n') ? text : `${text}\n`)

export function print(text: string): void {
  process.stdout.write(withFinalNewline(text))
}

export function warn(text: string): void {
  process.stderr.write(`baton: ${text}\n`)
}

const COMMAND_NOT_FOUND = 127

/** Pages what does not fit the terminal, and prints plainly where there is no pager. */
export function page(text: string): void {
  const pager = process.env.BATON_PAGER ?? process.env.PAGER ?? 'less'
  if (pager && isInteractive() && text.split('\n').length >= process.stdout.rows) {
    const { status } = spawnSync(pager, {
      shell: true,
      input: withFinalNewline(text),
      stdio: ['pipe', 'inherit', 'ignore'],
      env: { LESS: 'FRX', ...process.env },
    })
    if (status !== COMMAND_NOT_FOUND) return
  }
  print(text)
}

/** Counts long work on stderr: one line rewritten on a terminal, and elsewhere a line for each tenth. */
export function progress(label: string): (done: number, total: number) => void {
  return (done, total) => {
    const line = `${label} ${done}/${total}`
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ''}`)
    else if (done === total || done % Math.ceil(total / 10) === 0) process.stderr.write(`${line}\n`)
  }
}

/** An ISO time to the minute, in UTC like the daily log. */
export const shortTime = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 16)}`
