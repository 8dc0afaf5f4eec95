import { resolve } from 'node:path'
import { UserError } from '../../src/util/errors.ts'

/** npm runs a script in the package's folder, and says in INIT_CWD where it was asked. */
export const askedPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path)

/** Prints what the command returns, or why it could not. */
export async function printResult(command: () => Promise<string>): Promise<void> {
  try {
    console.log(await command())
  } catch (error) {
    const isBadOption = error instanceof TypeError && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS')
    if (!(error instanceof UserError) && !isBadOption) throw error
    console.error(error.message)
    process.exitCode = 1
  }
}

export const percent = (part: number, whole: number): string => (whole ? `${((100 * part) / whole).toFixed(1)}%` : '-')

export const tableRow = (name: string, cells: readonly (string | number)[]): string =>
  name.padEnd(18) + cells.map((cell) => String(cell).padStart(11)).join('')
