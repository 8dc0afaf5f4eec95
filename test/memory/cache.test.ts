import fs from 'node:fs'
import { crc32 } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requireRepo } from '../../src/git/repo.ts'
import { readCacheEntry, readChecked, writeCacheEntry } from '../../src/memory/cache.ts'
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
