import fs from 'node:fs'
import { crc32 } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requireRepo } from '../../src/git/repo.ts'
import { readCacheEntry, readChecked, writeCacheEntry } from '../../src/memory/cache.ts'
import { DamagedCache, encodeEntry, entryByParts } from '../../src/memory/cache-encoding.ts'
import { partsOfRows } from '../../src/memory/keyed-rows.ts'
import { peekRows } from '../../src/memory/saved-rows.ts'
import { claudeSession } from '../support/claude-session.ts'
import { sandbox } from '../support/sandbox.ts'

test('an entry gives back its head and each of its parts, whatever bytes they hold', () => {
  const repo = requireRepo(sandbox().repo().dir)
  const part = fc.uint8Array().map((bytes) => Buffer.from(bytes))
  const property = fc.property(fc.string({ unit: 'binary' }), fc.array(part), (text, parts) => {
    const head = { text: `${text}\n` }
    for (const entry of [writeCacheEntry(repo, 'any-1', head, parts), readCacheEntry(repo, 'any-1')]) {
      expect([entry.head, entry.partCount]).toEqual([head, parts.length])
      expect(parts.map((_, at) => entry.bytes(at))).toEqual(parts)
    }
  })
  fc.assert(property, { seed: 3, numRuns: 50 })
})

test('a file that is read by part, with any byte changed or cut short, gives the right part or says that it is damaged', () => {
  const parts = fc.array(fc.string({ unit: 'binary' }), { minLength: 1 })
  const harm = fc.record({ at: fc.nat(), change: fc.integer({ min: 1, max: 255 }), cuts: fc.boolean() })
  const property = fc.property(fc.nat(2000), parts, harm, (headLength, given, { at, change, cuts }) => {
    const head = 'h'.repeat(headLength)
    let file = encodeEntry(head, given)
    const read = (part) => {
      const entry = entryByParts((offset, length) => file.subarray(offset, offset + length))
      return [entry.head, entry.partCount, entry.bytes(part).toString()]
    }
    for (const [part, text] of given.entries()) expect(read(part)).toEqual([head, given.length, text])
    if (cuts) file = file.subarray(0, at % file.length)
    else file[at % file.length] ^= change
    for (const [part, text] of given.entries()) {
      let found = [head, given.length, text]
      try {
        found = read(part)
      } catch (error) {
        expect(error).toBeInstanceOf(DamagedCache)
      }
      expect(found).toEqual([head, given.length, text])
    }
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('rows that are peeked at go on in a file that replaces theirs, and a damaged part gives none', () => {
  const place = sandbox().repo()
  const repo = requireRepo(place.dir)
  const keysOf = (row) => [row.split(' ')[0]]
  const save = (head, ...rows) => writeCacheEntry(repo, 'rows-1', head, partsOfRows(rows, keysOf))
  save('first', 'a old', 'b old', 'c old')
  const { head, rows } = peekRows(repo, 'rows-1', keysOf)
  expect([head, rows.size, rows.find('a'), [...rows]]).toEqual(['first', 3, ['a old'], ['a old', 'b old', 'c old']])

  save('second', 'b new', 'c new')
  expect(rows.find('b')).toEqual(['b new'])
  const path = place.state('cache', 'rows-1')
  fs.writeFileSync(path, fs.readFileSync(path, 'latin1').replace('c new', 'c now'), 'latin1')
  expect([rows.find('c'), rows.find('b')]).toEqual([[], ['b new']])
})

test('a file whose parts are laid out otherwise counts as missing', () => {
  const place = sandbox().repo()
  const body = '"head"\n\x01\0\0\0\x04\0\0\0part'
  place.write(place.state('cache', 'any-1'), crc32(body).toString(16).padStart(8, '0') + body)
  expect(readCacheEntry(requireRepo(place.dir), 'any-1')).toBeUndefined()
})

test("a model's notes that the first release saved are still read", () => {
  const body = '{"notes":["a\\nb"]}'
  const path = sandbox()
    .folder('state')
    .write('notebook-1', crc32(body).toString(16).padStart(8, '0') + body)
  expect(readChecked(path)).toEqual({ notes: ['a\nb'] })
})

test('the worker removes what has long lain unwritten in the cache, and leaves the rest', async () => {
  const repo = sandbox().repo()
  for (const name of ['digest-0', 'search-0/manifest', 'recent-1']) repo.write(repo.state('cache', name), 'x')
  for (const name of ['digest-0', 'search-0']) fs.utimesSync(repo.state('cache', name), 0, 0)
  await claudeSession(repo).prompt('Add a cache.').edit('a.ts').reply('Added.').end()
  expect(fs.readdirSync(repo.state('cache')).filter((name) => /-0$|^recent/.test(name))).toEqual(['recent-1'])
})
