import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseQuery } from '../../src/search/query.ts'
import { Ranker } from '../../src/search/rank.ts'
import { buildSegment } from '../../src/search/segment.ts'
import { snippetFinder } from '../../src/search/snippet.ts'

const piece = fc.oneof(
  fc.string({ unit: 'grapheme', maxLength: 6 }),
  fc.constantFrom('getHTTPName', 'a_b', 'src/x.ts', '数据库', 'É', '__proto__', 'constructor', ' ', '-', 'ｆｕｌｌ'),
)
const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''))

test('any text is found by its own words, with a snippet, wherever it is in a segment', () => {
  const property = fc.property(fc.array(text, { minLength: 1, maxLength: 60 }), fc.nat(), (texts, pick) => {
    const documents = texts.map((text) => ({
      kind: 'diary' as const,
      id: '',
      author: '',
      email: '',
      lines: [{ text }],
      files: [],
    }))
    const position = pick % texts.length
    const query = parseQuery(texts[position])
    fc.pre(query.words.length > 0)
    const ranked = new Ranker([{ segment: buildSegment([['unit', documents]]), struck: [] }]).rank(query, {
      accepts: () => true,
    })
    expect(ranked.find((candidate) => candidate.position === position)?.words).toBe(query.words.length)
    expect(snippetFinder(query)(documents[position])).toBeDefined()
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
