import type { Todo } from '../../conversation/turn.ts'
import { statusOf } from '../shared/entries.ts'

/** Copilot keeps its todos in a SQL table. This follows the plain statements that models write for it. */

export type TodoRow = Todo & { id: string }

const MAX_QUERY_LENGTH = 100_000
const TOKEN = /'[^']*(?:''[^']*)*'|"[^"]*"|\w+|\S/g

const isLiteral = (token: string): boolean => /^['"]./s.test(token)

/** The items of each outermost pair of brackets. An item is its first token. */
function listsIn(tokens: readonly string[]): string[][] {
  const lists: string[][] = []
  let depth = 0
  for (const [index, token] of tokens.entries()) {
    const opensItem = depth === 1 && (tokens[index - 1] === '(' || tokens[index - 1] === ',')
    if (opensItem) lists.at(-1)?.push(token)
    if (token === '(' && depth++ === 0) lists.push([])
    if (token === ')') depth--
  }
  return lists
}

function apply(rows: TodoRow[], tokens: string[], read: (token?: string) => string): TodoRow[] {
  const opening = tokens.slice(0, 6).join(' ')
  if (/^insert (or \w+ )?into todos \(/.test(opening)) {
    const [columns = [], ...values] = listsIn(tokens)
    const added = values
      .map((row) => ['id', 'title', 'status'].map((name) => read(row[columns.indexOf(name)])))
      .map(([id = '', text = '', status]) => ({ id, text, status: statusOf(status) }))
      .filter((row) => row.text)
    return [...rows.filter((row) => !added.some(({ id }) => id === row.id)), ...added]
  }

  const where = tokens.includes('where') ? tokens.indexOf('where') : tokens.length
  const named = tokens.slice(where).filter(isLiteral).map(read)
  const column = tokens[where + 1]
  const isNegated = /^(not|!|<)$/.test(tokens[where + 2] ?? '')
  const isNamed = (row: TodoRow) =>
    column === 'status' ? named.map(statusOf).includes(row.status) : column === 'id' && named.includes(row.id)
  const matches = (row: TodoRow) => !column || isNamed(row) !== isNegated
  if (/^delete from todos\b/.test(opening)) return rows.filter((row) => !matches(row))

  const set = tokens.slice(0, where).indexOf('status')
  if (!opening.startsWith('update todos set') || set < 0 || !isLiteral(tokens[set + 2] ?? '')) return rows
  return rows.map((row) => (matches(row) ? { ...row, status: statusOf(read(tokens[set + 2])) } : row))
}

/** The table after a query. It is the same array if the query does not write to it. */
export function todosAfter(rows: TodoRow[], query: string, clean: (text: string) => string): TodoRow[] {
  const read = (token = '') => clean(isLiteral(token) ? token.slice(1, -1).replaceAll("''", "'") : token)
  const statements: string[][] = [[]]
  for (const [token] of query.slice(0, MAX_QUERY_LENGTH).matchAll(TOKEN)) {
    if (token === ';') statements.push([])
    else statements.at(-1)?.push(isLiteral(token) ? token : token.toLowerCase())
  }
  return statements.reduce((table, tokens) => apply(table, tokens, read), rows)
}
