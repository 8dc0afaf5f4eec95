import fc from 'fast-check'
import { expect, test } from 'vitest'
import { encodeEntry, entryIn } from '../../src/memory/cache-encoding.ts'
import { joined } from '../../src/recall/index/joined.ts'
import { partsOfLookup, valueIn } from '../../src/recall/index/lookup.ts'
import { MAX_LISTED } from '../../src/recall/index/postings.ts'

const segmentOf = (head, values) => entryIn(encodeEntry(head, partsOfLookup(new Map(Object.entries(values)))))

test('a lookup gives back every value, and nothing for another key', () => {
  const values = fc.dictionary(fc.string({ unit: 'binary' }), fc.array(fc.string({ unit: 'binary' })))
  fc.assert(
    fc.property(values, (given) => {
      const segment = segmentOf(null, given)
      for (const [key, value] of Object.entries(given)) expect(valueIn(segment, key)).toEqual(value)
      expect(valueIn(segment, 'not a key of any')).toBeUndefined()
    }),
    { seed: 1 },
  )
})

test('a rare key is sought in every segment, and a common one is listed from the newest and counted for all', () => {
  const postings = (count) => ({
    count,
    listed: Array.from({ length: Math.min(count, MAX_LISTED) }, (_, at) => [at, 1]),
  })
  const part = (newest) => {
    const values = { rare: postings(1), common: postings(500), '#0': `from ${newest}` }
    return { struck: [], segment: segmentOf({ size: 1000, newest }, values) }
  }
  const index = joined([part(1), part(3), part(2)])
  const { count, listed } = index.postings('rare')
  expect([count, ...listed.map(([number]) => index.entry(number))]).toEqual([3, 'from 3', 'from 2', 'from 1'])
  expect(index.postings('common')).toEqual({ count: 1500, listed: postings(500).listed })
})
