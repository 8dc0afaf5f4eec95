import { parseJson } from '../../util/text.ts'
import { type Fields, stringOf } from '../shared/fields.ts'

/** In code mode the model calls its tools from JavaScript. These read the calls whose arguments are written out. */

const PLAN_FIELD = /\b(step|status)["']?\s*:\s*(["'`])((?:\\.|(?!\2)[^\\]){0,2000})\2/g
const COMMAND_FIELD =
  /\b(cmd|workdir)["']?\s*:\s*("[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|`[^`\\]*(?:\\.[^`\\]*)*`)/gs

const unescaped = (text: string): string =>
  text.replace(/\\(["'`\\n])/g, (_, char: string) => (char === 'n' ? '\n' : char))

/** Gathers fields into objects. A key that comes again starts the next one. */
function objectsOf(fields: Iterable<[key: string, value: string]>): Fields[] {
  const objects: Fields[] = []
  for (const [key, value] of fields) {
    const last = objects.at(-1)
    if (last && !(key in last)) last[key] = value
    else objects.push({ [key]: value })
  }
  return objects
}

export function planInCode(code: string): Fields[] {
  const call = code.split('update_plan(').slice(1).at(-1) ?? ''
  return objectsOf([...call.matchAll(PLAN_FIELD)].map(([, key = '', , value = '']) => [key, unescaped(value)]))
}

/** The commands that the code runs, as one script. */
export function commandInCode(code: string): { command: string; cwd?: string } | undefined {
  if (!code.includes('exec_command')) return undefined
  const textOf = (literal: string) => stringOf(parseJson(literal)) ?? unescaped(literal.slice(1, -1))
  const calls = objectsOf([...code.matchAll(COMMAND_FIELD)].map(([, key = '', literal = '']) => [key, textOf(literal)]))
  const command = calls.flatMap(({ cmd }) => stringOf(cmd) ?? []).join('\n')
  return command ? { command, cwd: stringOf(calls[0]?.workdir) } : undefined
}
