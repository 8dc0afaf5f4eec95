import fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { gfm } from 'micromark-extension-gfm'
import { expect, test } from 'vitest'
import { bullets, markdownOf } from '../../src/review/markdown.ts'
import { oneLine } from '../../src/util/text.ts'

const ACTIVE = [
  ...['@alice', '@org/team', '#12', 'acme/shop#12', 'GH-12', 'PROJ-7', '!12', '~bug', '~"needs work"', '%v1', '&3'],
  ...['$12', '$x^2$', '[issue:12]', '[[Home]]', ':tada:', 'https://github.com/a/b/issues/1', 'www.a.com', 'a@b.com'],
]
const MARKUP = [
  ...['<img src=x>', '<!--', '[a](b)', '![a](b)', '[^1]', '[x]', '**', '*', '_', '~~', '`', '``', '```', '\\', '|'],
  ...['#', '- ', '1. ', '> ', '---', '&amp;', '&#64;bob', '/close', '(', ')', '.', ' ', ' ', 'word', '7', 'é'],
]

function bulletOf(text, note) {
  const markdown = markdownOf([bullets([{ text, note }])])
  const { children } = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] })
  expect(children).toMatchObject([{ type: 'list', children: [{ checked: null, children: [{ type: 'paragraph' }] }] }])
  expect(markdown).not.toMatch(/^\//m)
  return children[0].children[0].children[0].children
}

test.each(ACTIVE)('%s is code, where a forge does not act on it', (word) => {
  const [before, code] = bulletOf(`See (${word}), then go`, undefined)
  expect([before.value, code.type, code.value]).toEqual(['See (', 'inlineCode', word.split(' ')[0]])
})

test('any stored text parses back as the same text, with nothing active outside code', () => {
  const texts = fc
    .array(fc.constantFrom(...ACTIVE, ...MARKUP), { minLength: 1 })
    .map((pieces) => oneLine(pieces.join('')))
  const property = fc.property(texts.filter(Boolean), texts.filter(Boolean), (text, note) => {
    const nodes = bulletOf(text, note)
    const aside = nodes.pop()
    expect(aside.type).toBe('emphasis')
    const all = [...nodes, ...aside.children]
    const withoutTicks = (each) => each.replaceAll('`', '')
    expect(withoutTicks(all.map(({ value }) => value).join(''))).toBe(withoutTicks(`${text} (${note})`))
    for (const { type, value } of all.filter((node) => node.type !== 'inlineCode')) {
      expect([type, /[@$]|[#!~%&]\w|GH-\d|:\/\//.exec(value)]).toEqual(['text', null])
    }
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
