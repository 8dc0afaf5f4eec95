import { expect, test } from 'vitest'
import { requireRepo } from '../../src/git/repo.ts'
import { sessionName } from '../../src/memory/session-name.ts'
import { privateSessionNames, setPrivate } from '../../src/sessions/private.ts'
import { logWarnings, readProblems } from '../../src/sessions/problems.ts'
import { addWarning } from '../../src/util/warnings.ts'
import { sandbox } from '../support/sandbox.ts'

test('a private session is known by its name, whatever its id holds', () => {
  const repo = requireRepo(sandbox().repo().dir)
  setPrivate(repo, { agent: 'kiro', id: 'chat/1.2' }, true)
  expect([...privateSessionNames(repo)]).toEqual([sessionName('kiro', 'chat/1.2')])
})

test('a warning is logged once, even one that is too long to log whole', () => {
  const repo = requireRepo(sandbox().repo().dir)
  for (const source of ['first', 'second']) {
    addWarning(`Skipped ${'a/'.repeat(600)}`)
    logWarnings(repo, source)
  }
  expect(readProblems(repo).map(({ source }) => source)).toEqual(['first'])
})
