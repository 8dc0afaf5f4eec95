import fs from 'node:fs'
import { expect } from 'vitest'
import { agentCommit, noteOn } from './linked.ts'
import { BRANCH } from './team.ts'

/** A pre-push hook that writes down its arguments and stdin, and refuses while ../refuse exists. */
export const RECORDER = 'echo "$1" >> ../pushes; cat >> ../pushes; [ ! -e ../refuse ] || exit 7'

/** Commits and pushes, and checks that the user's pre-push hook and Baton's both did their part. */
export async function expectBothRun(alice, origin, decision = 'use SQLite') {
  fs.rmSync(alice.path('../pushes'), { force: true })
  const before = origin.git('rev-parse', 'main')
  const commit = agentCommit(alice, 'store.js', decision)
  await alice.settle()
  expect(noteOn(alice)).toContain(decision)

  alice.write('../refuse', '')
  const memory = origin.run('git', ['rev-parse', BRANCH]).stdout
  expect(alice.run('git', ['push', 'origin', 'main']).status).not.toBe(0)
  expect(origin.run('git', ['rev-parse', BRANCH]).stdout).toBe(memory)
  fs.rmSync(alice.path('../refuse'))
  alice.git('push', 'origin', 'main')
  expect(alice.read('../pushes')).toBe(`origin\nrefs/heads/main ${commit} refs/heads/main ${before}\n`.repeat(2))
  expect(origin.git('log', '-p', BRANCH)).toContain(decision)
  await alice.settle()
}
