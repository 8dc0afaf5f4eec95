import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox.ts'

const DATABASE = '.local/share/opencode/opencode.db'
const hasSqlite = spawnSync('sqlite3', ['-version'], { env: { PATH: '/usr/bin:/bin' } }).status === 0

const SCHEMA = `pragma journal_mode = wal;
create table session (id, parent_id, directory, title, revert, time_created, time_updated);
create table message (id, session_id, time_created, time_updated, data);
create table part (id, message_id, session_id, time_created, data);`

const said = (session, time, role, text) => `
insert into message values ('m${time}', '${session}', ${time}, ${time}, '{"role":"${role}"}');
insert into part values ('p${time}', 'm${time}', '${session}', ${time}, '{"type":"text","text":"${text}"}');`

test.runIf(hasSqlite)("OpenCode's database gives this repository's main sessions, and follows their growth", () => {
  const repo = sandbox().repo()
  const database = repo.write(join(repo.home, DATABASE), '')
  const sessions = [
    `'ses_ours', null, '${repo.dir}'`,
    `'ses_sub', 'ses_ours', '${repo.dir}'`,
    `'ses_far', null, '/far'`,
  ]
  const talk = ['ses_ours', 'ses_sub', 'ses_far'].map(
    (id, at) =>
      said(id, 10 + at, 'user', 'Store the prices') + said(id, 20 + at, 'assistant', 'They are in cents now.'),
  )
  const rows = sessions.map((row) => `insert into session values (${row}, 'Prices', null, 1, 1);`)
  repo.must('sqlite3', [database], SCHEMA + rows.join('') + talk.join(''))
  expect(repo.json('list')).toMatchObject([{ id: 'ses_ours', agent: 'opencode' }])

  repo.must('sqlite3', [database], said('ses_ours', 30, 'user', 'Never round the totals'))
  expect(repo.baton('recover')).toContain('Never round the totals')

  const part = (id, message, session, tool, state) =>
    `insert into part values ('${id}', '${message}', '${session}', 40, '${JSON.stringify({ type: 'tool', tool, state: { status: 'completed', ...state } })}');`
  const delegated =
    said('ses_ours', 40, 'assistant', 'Delegating.') +
    part('task', 'm40', 'ses_ours', 'task', { metadata: { sessionId: 'ses_sub' } }) +
    part('edit', 'm21', 'ses_sub', 'write', { input: { filePath: 'by-subagent.js' } })
  repo.must('sqlite3', [database], delegated)
  expect(repo.baton('recover')).toContain('Edited: by-subagent.js')
})

test('a database that cannot be read is named, and costs nothing else', () => {
  const repo = sandbox().repo()
  repo.write(join(repo.home, DATABASE), 'This is no database.')
  expect(repo.tryBaton('list')).toMatchObject({ status: 0, stderr: expect.stringContaining(DATABASE) })
})
