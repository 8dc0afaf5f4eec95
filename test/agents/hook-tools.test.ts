import fs from 'node:fs'
import { resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { findProgram } from '../../src/util/programs.ts'
import { initialised } from '../support/linked.ts'
import { script, team } from '../support/team.ts'
import { expectBatonRuns, expectBothRun, husky, nextSession, RECORDER } from '../support/user-hook.ts'

/** Baton beside the real hook tools. BATON_TEST_TOOLS names a folder that has git-lfs, pre-commit and a new git. */

const PACKAGE = `lefthook-${process.platform}-${process.arch}`
const LEFTHOOK = resolve(process.env.BATON_AGENTS_DIR, 'tools/node_modules', PACKAGE, 'bin/lefthook')
const tool = (name) => findProgram(name, { PATH: process.env.BATON_TEST_TOOLS }) ?? findProgram(name, process.env)
const GITS = [...new Set([findProgram('git', process.env), tool('git')])]
const [LFS, PRE_COMMIT] = [tool('git-lfs'), tool('pre-commit')]

function teamWith(git, programs = {}) {
  const { box, origin, join } = team()
  const add = (name, path) => {
    fs.rmSync(`${box.bin}/${name}`, { force: true })
    fs.symlinkSync(path, `${box.bin}/${name}`)
  }
  for (const [name, path] of Object.entries({ git, ...programs })) add(name, path)
  return { origin, add, alice: join('Alice').with({ LEFTHOOK_BIN: LEFTHOOK }) }
}

const expectHealthy = (place) => expect(place.baton('doctor')).toMatch(/ok +git /)

/** Pushes a new large file, and checks that its content reached the remote. */
function expectUpload(alice, origin, content) {
  alice.write('art.psd', content)
  alice.git('add', '.gitattributes', 'art.psd')
  alice.commit('Add art')
  alice.git('push', 'origin', 'main')
  const [oid] = /[0-9a-f]{64}/.exec(alice.git('show', 'HEAD:art.psd'))
  expect(origin.read(`lfs/objects/${oid.slice(0, 2)}/${oid.slice(2, 4)}/${oid}`)).toBe(content)
}

const MANAGERS = {
  Lefthook: {
    files: { 'lefthook.yml': 'pre-push:\n  scripts:\n    record:\n      runner: sh\n      use_stdin: true\n' },
    run: (place, action) => place.must(LEFTHOOK, [action]),
  },
  'pre-commit': {
    files: {
      '.pre-commit-config.yaml': `default_install_hook_types: [pre-push, post-commit]
repos:
- repo: local
  hooks:
  - { id: record, name: record, language: system, entry: .lefthook/pre-push/record, always_run: true, stages: [push] }
`,
    },
    run: (place, action) => place.must(PRE_COMMIT, [action]),
  },
}

function configure(alice, { files }) {
  script(alice, '.lefthook/pre-push/record', RECORDER)
  alice.git('add', '.lefthook')
  alice.commit('Add hooks', files)
}

function isPushRefused(alice) {
  alice.write('../refuse', '')
  alice.commit('More')
  const { status } = alice.run('git', ['push', 'origin', 'main'])
  fs.rmSync(alice.path('../refuse'))
  return status !== 0
}

describe.each(GITS)('with %s', (git) => {
  const managers = Object.keys(MANAGERS).filter((name) => name !== 'pre-commit' || PRE_COMMIT)

  describe.each(managers)('%s', (name) => {
    const manager = MANAGERS[name]

    test.each(['before', 'after'])('installed %s Baton, again, and then removed', async (when) => {
      const { origin, alice } = teamWith(git)
      configure(alice, manager)
      if (when === 'after') initialised(alice)
      manager.run(alice, 'install')
      if (when === 'before') initialised(alice)
      else await nextSession(alice)
      manager.run(alice, 'install')
      expectHealthy(alice)
      if (name === 'Lefthook') await expectBothRun(alice, origin)
      else await expectBatonRuns(alice, origin)
      expect(isPushRefused(alice)).toBe(true)

      await alice.settle()
      if (when === 'before') alice.baton('uninstall')
      else manager.run(alice, 'uninstall')
      expect(isPushRefused(alice)).toBe(when === 'before')
      if (when === 'after') await expectBatonRuns(alice, origin, 'use Redis')
    })

    test('installs after Husky is removed, and keeps its hook through doctor --fix', async () => {
      const { origin, alice } = teamWith(git)
      configure(alice, manager)
      husky(alice)
      initialised(alice)
      fs.rmSync(alice.path('.husky'), { recursive: true })
      alice.git('config', '--unset', 'core.hooksPath')
      manager.run(alice, 'install')
      alice.baton('doctor', '--fix')
      await expectBatonRuns(alice, origin)
      expect(isPushRefused(alice)).toBe(true)
      await alice.settle()
    })
  })

  describe.skipIf(!LFS)('Git LFS', () => {
    test.each(['before', 'after', 'after, with a global hooks path'])('turned on %s Baton', async (when) => {
      const { origin, alice } = teamWith(git, { 'git-lfs': LFS })
      if (when.includes('global')) {
        script(alice.at(alice.home), 'hooks/commit-msg', 'true')
        alice.git('config', '--global', 'core.hooksPath', '~/hooks')
      }
      if (when !== 'before') initialised(alice)
      alice.git('lfs', 'install')
      alice.git('lfs', 'track', '*.psd')
      if (when === 'before') initialised(alice)
      expectUpload(alice, origin, 'first')
      await expectBatonRuns(alice, origin)
      alice.git('lfs', 'update')
      expectHealthy(alice)

      alice.baton('uninstall')
      expectUpload(alice, origin, 'second')
    })

    test('put on the machine after init, and later removed', async () => {
      const { origin, alice, add } = teamWith(git)
      initialised(alice)
      add('git-lfs', LFS)
      alice.git('lfs', 'install', '--skip-repo')
      alice.git('lfs', 'track', '*.psd')
      expectUpload(alice.with({ BATON_DISABLE: '1' }), origin, 'first')
      await nextSession(alice)
      expect(alice.read('.git/hooks/pre-push')).toMatch(/git lfs pre-push "\$@"\n$/)
      alice.git('lfs', 'install')
      alice.git('lfs', 'uninstall')
      alice.git('rm', '-qf', '.gitattributes', 'art.psd')
      await expectBatonRuns(alice, origin)
    })
  })
})
