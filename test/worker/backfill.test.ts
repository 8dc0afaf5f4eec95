import fs from 'node:fs'
import { delimiter } from 'node:path'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'

const SESSIONS = 60

/** Together they are large enough for a second thread. A person has committed what the last one wrote. */
function pastSessions(repo): void {
  for (let number = 0; number < SESSIONS; number++) {
    const code = Array.from({ length: 8 }, (_, line) => `register('part ${number}', ${line})\n`).join('')
    claudeSession(repo)
      .prompt(`Register part ${number} of the list.`)
      .edit('list.js', code)
      .bash('npm test', 'passed\n'.repeat(20_000))
      .reply('Registered.')
  }
  repo.git('add', 'list.js')
  repo.git('commit', '-m', 'Register the last part')
}

/** The repository with a git that logs each run, and kills its caller in place of writing a second commit. */
function withFailingGit(box, repo) {
  const folder = box.folder('wrapper')
  const script = `#!/bin/sh
echo "$*" >>"${folder.path('log')}"
[ "$(grep -c commit-tree "${folder.path('log')}")" -lt 2 ] || { kill -9 $PPID; exit 1; }
exec "${box.bin}/git" "$@"
`
  fs.chmodSync(folder.write('git', script), 0o755)
  return {
    place: repo.with({ PATH: folder.dir + delimiter + repo.env.PATH }),
    runs: () => folder.read('log').split('\n'),
  }
}

test('a backfill that is killed keeps its first batch, and the next one stores and links the rest', () => {
  const box = sandbox()
  const repo = box.repo()
  pastSessions(repo)
  const { place, runs } = withFailingGit(box, repo)

  expect(place.tryBaton('capture', '--all').signal).toBe('SIGKILL')
  expect(repo.stored('sessions')).toHaveLength(50)
  expect(runs().length).toBeLessThan(50)

  const outcomes = repo.json('capture', '--all').sessions.map(({ outcome }) => outcome)
  expect(outcomes.filter((outcome) => outcome === 'stored')).toHaveLength(10)
  expect(repo.stored('sessions')).toHaveLength(SESSIONS)
  expect(repo.git('rev-list', '--count', MEMORY)).toBe('3')
  expect(repo.git('log', '-1', '--notes=baton')).toContain('Register part 59')
  repo.git('fsck', '--strict')
})
