import { posix } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { blocksOf } from '../../src/distill/offline/blocks.ts'
import { editedFiles, relativeText } from '../../src/distill/paths.ts'
import { holds, slug, text } from '../support/arbitraries.ts'

test('each block of Markdown is one line, and no plain word is lost', () => {
  const opening = fc.constantFrom('', '- ', '  * ', '1. ', '## ', '> ')
  holds(text, (markdown) => blocksOf(markdown).every((block) => !block.text.includes('\n')))
  holds(fc.array(fc.tuple(opening, slug)), (lines) => {
    const read = blocksOf(lines.map((parts) => parts.join('')).join('\n')).map((block) => block.text)
    expect(read.join(' ').match(/[a-z]+/g) ?? []).toEqual(lines.map(([, word]) => word))
  })
})

test('a path becomes relative to its root, and none that is kept leads out of it', () => {
  const segments = fc.array(slug, { minLength: 1, maxLength: 4 })
  holds(segments, segments, fc.constantFrom(['', '/'], ['C:', '\\']), (above, below, [drive, slash]) => {
    const [root, path] = [[drive, ...above].join(slash), below.join(slash)]
    expect(relativeText(`see ${root}${slash}${path}.`, [root])).toBe(`see ${path}.`)
  })
  holds(fc.array(fc.constantFrom('', '.', '..', 'app', 'x')), (parts) => {
    const path = `/app/${parts.join('/')}/file`
    const [, inside] = posix.normalize(path).match(/^\/app\/(.*)/) ?? []
    const climbsOverTop = posix.normalize(`.${path}`).startsWith('..')
    const kept = editedFiles([{ entries: [{ kind: 'edit', path }] }], ['/app'])
    expect(kept).toEqual(inside && !climbsOverTop ? [inside] : [])
  })
})
