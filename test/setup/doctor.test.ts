import fs from 'node:fs'
import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { CLI, sandbox, until } from '../support/sandbox.ts'
import { LOCAL } from './snapshot.ts'

function initialised() {
  const repo = sandbox().repo()
  repo.baton('init')
  return repo
}

function doctor(repo, ...flags) {
  const { status, stdout } = repo.tryBaton('doctor', '--json', ...flags)
  const lines = JSON.parse(stdout).findings.map(({ level, check, text }) => `${level} ${check} ${text}`)
  return { status, said: lines.join('\n') }
}

test('tells not installed from installed, and installed from seen firing', async () => {
  const repo = sandbox().repo()
  expect(doctor(repo)).toMatchObject({ status: 1, said: expect.stringContaining('problem agents No agent has hooks') })
  repo.baton('init')
  expect(doctor(repo)).toMatchObject({ status: 0, said: expect.stringMatching(/note agents .* not seen firing yet/) })
  const session = claudeSession(repo).prompt('Add a cache').reply('Added.')
  expect(doctor(repo).said).toMatch(/warning agents .* not seen firing, although/)
  await session.end()
  expect(doctor(repo).said).toMatch(/ok agents .* and seen firing \(session-end\)/)
})

test('--fix puts back lost hooks and the launcher', () => {
  const repo = initialised()
  const settings = repo.read(LOCAL)
  fs.rmSync(repo.path(LOCAL))
  fs.rmSync(repo.state('bin/git-baton'))
  expect(doctor(repo)).toMatchObject({
    status: 1,
    said: expect.stringMatching(/launcher.*settings.local.json is missing/s),
  })
  expect(repo.json('doctor', '--fix').fixed.map(({ check }) => check)).toEqual(
    expect.arrayContaining(['program', 'agents']),
  )
  expect(repo.read(LOCAL)).toBe(settings)
})

test('shows bad config and the job that it holds up; --fix runs the job once the config is mended', async () => {
  const repo = initialised()
  repo.write('.baton.yaml', 'brief:\n  budget: lots\n')
  claudeSession(repo).prompt('Add a cache').reply('Added.').hook('session-end')
  await until(() => doctor(repo).said.includes('stuck'))
  const { status, said } = doctor(repo, '--fix')
  expect(status).toBe(1)
  expect(said).toMatch(/problem config .*brief\.budget/)
  expect(said).toContain('problem queue 1 job stuck')

  fs.rmSync(repo.path('.baton.yaml'))
  repo.write(repo.state('queue/1-damaged.json'), '{')
  expect(doctor(repo, '--fix').status).toBe(0)
  expect(repo.stored('sessions')).toHaveLength(1)
})

test('shows what a hook swallowed and records that it cannot read, without failing', () => {
  const repo = initialised()
  repo.must(process.execPath, [CLI, 'hook', 'claude-code', 'stop'], 'not JSON')
  claudeSession(repo).prompt('Add a cache').append({ type: 'from-the-future' })
  const { status, said } = doctor(repo)
  expect(status).toBe(0)
  expect(said).toMatch(/warning log claude-code stop .*not JSON/)
  expect(said).toContain('warning transcripts 1 of 2 records')
  expect(doctor(repo, '--fix').said).toContain('ok log')
})
