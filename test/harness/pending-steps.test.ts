import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'
import { APPROVALS, codexConfigWith } from './codex-approvals.ts'

test('init names the hooks that Codex has not approved, until it has', () => {
  const repo = sandbox().repo()
  function initWith(approvals) {
    repo.write(join(repo.home, '.codex/config.toml'), `\ufeff${codexConfigWith(repo.dir, approvals)}`)
    return repo.baton('init', '--agent', 'codex')
  }
  expect(repo.baton('init', '--agent', 'codex')).toMatch(/trust the project.*approve Baton's hooks/s)
  expect(initWith({ ...APPROVALS, stop: 'outdated' })).toContain("approve Baton's hooks (Stop)")
  expect(initWith(APPROVALS)).not.toMatch(/trust|approve/)
})

test.each([
  ['gemini-cli', '.gemini/trustedFolders.json', (folder) => ({ [folder]: 'TRUST_FOLDER' })],
  ['copilot-cli', '.copilot/config.json', (folder) => ({ trustedFolders: [folder] })],
])('init asks for trust in %s, until a folder above has it', (agent, file, trusting) => {
  const repo = sandbox().repo()
  function initTrusting(folder) {
    repo.write(join(repo.home, file), `// Managed by the agent\n${JSON.stringify(trusting(folder))}`)
    return repo.baton('init', '--agent', agent)
  }
  expect(initTrusting(`${repo.dir}-2`)).toContain('trust')
  expect(initTrusting(repo.path('..'))).not.toContain('trust')
})
