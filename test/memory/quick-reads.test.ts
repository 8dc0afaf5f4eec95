import fc from 'fast-check'
import { expect, test } from 'vitest'
import { peekBranches, peekRef } from '../../src/git/peek-ref.ts'
import { requireRepo } from '../../src/git/repo.ts'
import { Snapshot } from '../../src/memory/snapshot.ts'
import { readTable } from '../../src/memory/table.ts'
import { sandbox } from '../support/sandbox.ts'

test('a table gives its rows in order and by key, when built and when read from the cache', () => {
  const repo = requireRepo(sandbox().repo().dir)
  // The last two have one CRC-32.
  const key = fc.constantFrom('a', '鍵', '', 'plumless', 'buckeroo')
  const row = fc.record({ text: fc.string({ unit: 'grapheme' }), keys: fc.array(key, { maxLength: 3 }) })
  let tip = 0
  fc.assert(
    fc.property(fc.array(row), key, (rows, sought) => {
      const memory = new Snapshot(repo, String(tip++))
      for (const given of [rows, []]) {
        const table = readTable(memory, { name: 'rows-1', rowsOf: () => given, keysOf: ({ keys }) => keys })
        expect([table.size, ...table]).toEqual([rows.length, ...rows])
        expect(table.find(sought)).toEqual(rows.filter(({ keys }) => keys.includes(sought)))
      }
    }),
    { seed: 7 },
  )
})

test('a ref read from its file is what git reads, loose or packed, or is left to git', () => {
  const place = sandbox().repo()
  const repo = requireRepo(place.dir)
  const first = place.git('rev-parse', 'HEAD')
  place.git('branch', 'old/main')
  place.git('tag', '-am', 'One', 'v1')
  place.git('pack-refs', '--all')
  const second = place.commit('Second')
  place.git('symbolic-ref', 'refs/heads/alias', 'refs/heads/main')

  expect(peekRef(repo, 'refs/heads/main')).toEqual({ id: second })
  expect(peekRef(repo, 'refs/heads/old/main')).toEqual({ id: first })
  expect(peekRef(repo, 'refs/tags/v1')).toEqual({ id: place.git('rev-parse', 'v1') })
  expect(peekRef(repo, 'refs/heads/mai')).toEqual({})
  expect(peekRef(repo, 'refs/heads/alias')).toBeUndefined()
})

test("the branches' stamp changes with any branch that counts, loose or packed, and with no other", () => {
  const place = sandbox().repo()
  const stamp = () => peekBranches(requireRepo(place.dir), (ref) => !ref.endsWith('/ignored'))
  const changes = [
    ['branch', 'topic/one'],
    ['commit', '--allow-empty', '-m', 'Second'],
    ['update-ref', 'refs/remotes/origin/main', 'HEAD'],
    ['pack-refs', '--all'],
    ['branch', '-D', 'topic/one'],
  ]
  for (const change of changes) {
    const before = stamp()
    place.git(...change)
    expect(stamp(), change.join(' ')).not.toBe(before)
  }
  const before = stamp()
  place.git('branch', 'ignored')
  expect(stamp()).toBe(before)
})
