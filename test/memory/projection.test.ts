import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { requireRepo } from '../../src/git/repo.ts'
import { openProjection, type Projection } from '../../src/memory/projection.ts'
import { Snapshot } from '../../src/memory/snapshot.ts'
import { sandbox } from '../support/sandbox.ts'

type Row = { path: string; word: string }

function wordsProjection(read: string[] = []): Projection<Row> {
  return {
    name: 'words-1',
    folders: ['files'],
    rowsOf(path, text) {
      read.push(path)
      return text.split(' ').flatMap((word) => (word ? { path, word } : []))
    },
    keysOf: ({ word }) => [word],
  }
}

function history() {
  const place = sandbox().repo()
  const repo = requireRepo(place.dir)
  const files = new Map<string, string>()
  /** Null removes a file. */
  function commit(changes: [number, string | null][]): Snapshot {
    const lines = changes.map(([number, text]) => {
      const path = `files/${number}`
      if (text === null) files.delete(path)
      else files.set(path, text)
      return text === null ? `D ${path}\n` : `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`
    })
    const head = 'commit refs/heads/main\ncommitter A <a@example.com> 0 +0000\ndata 0\nfrom refs/heads/main^0\n'
    place.must('git', ['fast-import', '--quiet'], head + lines.join(''))
    return new Snapshot(repo, place.git('rev-parse', 'main'))
  }
  const rows = () => [...files.keys()].sort().flatMap((path) => wordsProjection().rowsOf(path, files.get(path)))
  return { place, commit, rows }
}

const many = (count: number) => Array.from({ length: count }, (_, at): [number, string] => [at, `word${at}`])

test('after any changes, a projection has the rows of the files, in order, by key and in its count', () => {
  const { commit, rows } = history()
  const words = fc.array(fc.nat(300), { maxLength: 3 }).map((numbers) => numbers.map((n) => `w${n}`).join(' '))
  const changes = fc.array(fc.tuple(fc.nat(250), fc.option(words)), { maxLength: 90, size: 'max' })
  for (const step of fc.sample(changes, { seed: 5, numRuns: 15 })) {
    const opened = openProjection(commit(step), wordsProjection())
    const expected = rows()
    expect(opened.rows.all()).toEqual(expected)
    expect(opened.count).toBe(new Set(expected.map(({ word }) => word)).size)
    for (let number = 0; number <= 300; number++) {
      const paths = (some: Row[]) => some.map(({ path }) => path).sort()
      expect(paths(opened.rows.find(`w${number}`))).toEqual(paths(expected.filter(({ word }) => word === `w${number}`)))
    }
  }
})

test('a change reads only its own file, and leaves the large part of the cache unwritten', () => {
  const { place, commit } = history()
  openProjection(commit(many(150)), wordsProjection())
  const older = place.state('cache', 'words-1.files', 'older')
  const before = fs.statSync(older).ino

  const read: string[] = []
  const { rows } = openProjection(commit([[7, 'other']]), wordsProjection(read))
  expect(read).toEqual(['files/7'])
  expect([rows.find('word7'), rows.find('other')]).toEqual([[], [{ path: 'files/7', word: 'other' }]])
  expect(fs.statSync(older).ino).toBe(before)
})

test('a projection whose large part is damaged is built again', () => {
  const { place, commit, rows } = history()
  const memory = commit(many(150))
  openProjection(memory, wordsProjection())
  // Under another name, since this process remembers what it wrote.
  const copy = place.state('cache', 'copy-1.files')
  fs.cpSync(place.state('cache', 'words-1.files'), copy, { recursive: true })
  fs.truncateSync(`${copy}/older`, 500)
  expect(openProjection(memory, { ...wordsProjection(), name: 'copy-1' }).rows.all()).toEqual(rows())
})
