import { parse, stringify, TomlError } from 'smol-toml'
import { fieldsOf } from '../../harness/shared/fields.ts'
import { covers, type Format, runsBaton, type Setting, takenBy, Unchangeable } from './format.ts'
import { appendLines } from './saved-text.ts'

function valueAt(text: string, path: readonly string[]): unknown {
  try {
    return path.reduce<unknown>((table, key) => fieldsOf(table)[key], parse(text, { integersAsBigInt: 'asNeeded' }))
  } catch (error) {
    throw error instanceof TomlError ? new Unchangeable(`is not valid TOML (line ${error.line})`) : error
  }
}

function isValid(text: string): boolean {
  try {
    valueAt(text, [])
    return true
  } catch {
    return false
  }
}

/** Removes the table and its subtables, with the blank line before each. Comments stay. */
function withoutTable(text: string, { at }: Setting): string {
  const kept: string[] = []
  let inside = false
  let above = ''
  for (const line of text.split(/(?<=\n)/)) {
    const name = /^\s*\[\[?(.+?)\]\]?\s*(#|$)/.exec(line)?.[1]?.replace(/[\s"']/g, '')
    // A line of a long string or array may look like a header. What is above a real one is a whole document.
    const header = name && isValid(above) ? name : undefined
    above += line
    if (header) inside = `${header}.`.startsWith(`${at.join('.')}.`)
    if (header && inside && kept.at(-1)?.trim() === '') kept.pop()
    if (!inside || /^\s*(#|$)/.test(line)) kept.push(line)
  }
  const left = kept.join('')
  if (valueAt(left, at) !== undefined)
    throw new Unchangeable(`defines "${at.join('.')}" inline, so it must be edited by hand`)
  return left
}

function withTable(text: string, { at, value }: Setting): string {
  const table = stringify(at.reduceRight((inner, key) => ({ [key]: inner }), value))
  const added = appendLines(text, `${text.trim() ? '\n' : ''}${table.trim()}\n`)
  if (!isValid(added)) throw new Unchangeable(`defines "${at[0]}" in a way that no table can be added to`)
  return added
}

export const toml: Format = {
  add(original, settings) {
    let text = original
    let replaced = false
    for (const setting of settings) {
      const found = valueAt(text, setting.at)
      if (covers(found, setting.value)) continue
      if (found !== undefined && !runsBaton(found)) throw takenBy(setting)
      replaced ||= found !== undefined
      text = withTable(found === undefined ? text : withoutTable(text, setting), setting)
    }
    return { text, replaced }
  },

  remove(original, settings, before) {
    const ours = settings.filter(({ at }) => runsBaton(valueAt(original, at)))
    const text = ours.reduce(withoutTable, original)
    if (ours.length === 0) return text
    if (text.trim() === '' && before === undefined) return undefined
    // The line end that had to go before Baton's table is Baton's too, while that table is the last.
    const addedLineEnd = before && !before.endsWith('\n') && original.startsWith(text)
    return addedLineEnd ? text.replace(/\r?\n$/, '') : text
  },
}
