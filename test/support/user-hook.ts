import fs from 'node:fs'
import { resolve } from 'node:path'
import { expect } from 'vitest'
import { claudeSession } from './claude-session.ts'
import { agentCommit, noteOn } from './linked.ts'
import { BRANCH } from './team.ts'

/** A pre-push hook that writes down its arguments and stdin, and refuses while ../refuse exists. */
export const RECORDER = 'echo "$1" >> ../pushes; cat >> ../pushes; [ ! -e ../refuse ] || exit 7'

export const husky = (place) => place.must('node', [resolve(import.meta.dirname, '../../node_modules/husky/bin.js')])

/** Starts an agent session, and waits for what that sets off. */
export async function nextSession(place) {
  claudeSession(place).start()
  await place.settle()
}

/** Commits and pushes, and checks that the commit has its note and that the memory was shared. */
export async function expectBatonRuns(alice, origin, decision = 'use SQLite') {
  agentCommit(alice, 'store.js', decision)
  await alice.settle()
  expect(noteOn(alice)).toContain(decision)
  alice.git('push', 'origin', 'main')
  expect(origin.git('log', '-p', BRANCH)).toContain(decision)
  await alice.settle()
}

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
