import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCommits } from '../../src/git/commits.ts'
import { diffTrees, listTree, readObjects } from '../../src/git/read-objects.ts'
import { requireRepo } from '../../src/git/repo.ts'
import { readHistory } from '../../src/git/rewrite.ts'
import { readSettings } from '../../src/git/settings.ts'
import { withScratch } from '../../src/git/work/scratch.ts'
import { line, text } from '../support/arbitraries.ts'
import { sandbox } from '../support/sandbox.ts'

test("names, contents, subjects and settings come back from real git's output", () => {
  const place = sandbox().repo()
  const repo = requireRepo(place.dir)
  const name = text.map((typed) => `${typed.replaceAll('/', '')}.f`)
  const property = fc.property(fc.dictionary(name, text, { minKeys: 1 }), line, text, (files, subject, value) => {
    const base = place.git('rev-list', '--max-parents=0', 'HEAD')
    place.git('reset', '-q', '--hard', base)
    for (const [path, content] of Object.entries(files)) place.write(path, content)
    place.git('add', '-A')
    const id = place.commit(subject)
    const paths = Object.keys(files).sort()
    const pathsOf = (changes, encoding) => changes.map(({ path }) => Buffer.from(path, encoding).toString()).sort()

    const commit = readCommits(repo, [id]).get(id)
    expect([commit.subject, commit.files.sort()]).toEqual([subject, paths])
    expect(pathsOf(diffTrees(repo, base, id), 'utf8')).toEqual(paths)
    expect(pathsOf(readHistory(repo, id, base)[0].changes, 'latin1')).toEqual(paths)
    expect(withScratch(repo, {}, (scratch) => pathsOf(scratch.changes(base, id), 'latin1'))).toEqual(paths)
    const tree = listTree(repo, id, paths)
    const blobs = paths.map((path) => tree.get(path).oid)
    expect(readObjects(repo, blobs).map(String)).toEqual(paths.map((path) => files[path]))
    // Git itself does not keep a carriage return in a value.
    place.git('config', '--', 'some.key', value.replaceAll('\r', ''))
    expect(readSettings(repo).get('some.key')).toEqual([place.must('git', ['config', '-z', 'some.key']).slice(0, -1)])
  })
  fc.assert(property, { seed: 7, numRuns: 12 })
})
