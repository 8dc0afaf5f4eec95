import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

test("blame, follow and ranges work under the user's own git variables and settings, and for odd names", () => {
  const repo = sandbox().repo()
  const names = ['--upload-pack=x', '-c', 'café *.js']
  for (const name of names) repo.write(name, `${name}\n`)
  repo.git('add', '.')
  const commit = repo.commit('Add')
  const user = repo.with({
    EDITOR: 'vi',
    GIT_PAGER: 'cat',
    GIT_SSH_COMMAND: 'ssh -v',
    GIT_ASKPASS: 'true',
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'credential.helper',
    GIT_CONFIG_VALUE_0: 'store',
  })
  const baton = (...args) => user.run('git', ['-c', 'core.pager=cat', '-c', 'own.section.key=1', 'baton', ...args])
  for (const name of names) {
    const [line, file] = [`./${name}:1`, `./${name}`].map((target) => baton('why', target, '--json'))
    expect([line.stderr, file.stderr]).toEqual(['', ''])
    expect([JSON.parse(line.stdout).commits[0].id, JSON.parse(file.stdout).total]).toEqual([commit, 1])
  }
  expect(baton('log', '--range', 'HEAD..HEAD')).toMatchObject({ status: 0, stderr: '' })
  expect(baton('log', '--range', 'HEAD..nowhere').stderr).toContain('is not a range of commits')
  expect(baton('why', 'README.md:9').stderr).toContain('README.md:9 cannot be traced: file README.md has only 1 line')
})
