import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { canMount, runReadOnly } from '../support/read-only.ts'
import { CLI } from '../support/sandbox.ts'
import { alicesTeam } from '../support/team.ts'
import { connect } from './client.ts'

test.runIf(canMount)(
  "where the agent's sandbox keeps .git read-only, the error names the MCP tools, which work",
  async () => {
    const { alice } = alicesTeam()
    const sandboxed = (...args) => runReadOnly(alice, process.execPath, CLI, ...args)
    claudeSession(alice).prompt('Store the cache in SQLite').edit('cache.ts')
    for (const args of [['decide', 'Use WAL', '--why', 'speed'], ['handover', '--yes'], ['pickup']])
      expect(sandboxed(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('MCP tools') })
    expect(sandboxed('handover').stdout).toContain('?? cache.ts')

    const { call } = await connect(alice)
    await call('decide', { text: 'Use WAL', why: 'speed' })
    expect(sandboxed('brief')).toMatchObject({ status: 0, stdout: expect.stringContaining('Use WAL') })
  },
)
