import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { initialised } from '../support/linked.ts'
import { script, team } from '../support/team.ts'
import { expectBothRun, RECORDER } from '../support/user-hook.ts'

const PACKAGE = `lefthook-${process.platform}-${process.arch}`
const LEFTHOOK = resolve(process.env.BATON_AGENTS_DIR, 'tools/node_modules', PACKAGE, 'bin/lefthook')

test('Lefthook overwrote the hooks: doctor says so, and both run after each --fix', async () => {
  const { origin, join } = team()
  const alice = join('Alice').with({ LEFTHOOK_BIN: LEFTHOOK })
  script(alice, '.lefthook/pre-push/record', RECORDER)
  alice.git('add', '.lefthook')
  alice.commit('Add hooks', {
    'lefthook.yml': 'pre-push:\n  scripts:\n    record:\n      runner: sh\n      use_stdin: true\n',
  })
  alice.must(LEFTHOOK, ['install'])
  initialised(alice)
  await expectBothRun(alice, origin)

  for (const decision of ['use Redis', 'use flat files']) {
    alice.must(LEFTHOOK, ['install'])
    expect(alice.tryBaton('doctor').stdout).toContain("Baton's pre-push hook was overwritten")
    alice.baton('doctor', '--fix')
    await expectBothRun(alice, origin, decision)
  }
})
