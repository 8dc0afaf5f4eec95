import { expect, test } from 'vitest'
import { columns } from '../../src/commands/shell/terminal.ts'

test('cells are aligned by the columns that a terminal gives them', () => {
  const authors = ['田中', 'Zoe\u0308', '\x1b[1mAlice\x1b[22m', '🙂']
  expect(columns(authors.map((author) => [author, 'x'])).split('\n')).toEqual([
    '田中   x',
    'Zoe\u0308    x',
    '\x1b[1mAlice\x1b[22m  x',
    '🙂     x',
  ])
})
