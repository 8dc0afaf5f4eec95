import { expect, test } from 'vitest'
import { claudeSession } from '../support/claude-session.ts'
import { initialised } from '../support/linked.ts'
import { team } from '../support/team.ts'

const FILE = 'src/a "queue".js'
const PUSH = 'function push(job) {\n  jobs.push(job)\n\n  n++\n}\n'
const POP = 'const pop = () => jobs.shift()\n'
const BY_HAND = '// Written by a person\n'

test('blame, why and trace give each line to the turn that wrote it, also in a blobless clone', async () => {
  const { join } = team()
  const alice = initialised(join('Alice'))
  const session = claudeSession(alice).prompt('Please add a way to push a job')
  session.edit(FILE, PUSH).reply('I decided to use an array because it is simple.').prompt('Now add a way to pop one')
  session.tool('Edit', { file_path: alice.path(FILE), old_string: '', new_string: POP }, 'ok')
  alice.write(FILE, PUSH + BY_HAND + POP)
  const commit = session.commit('Queue')
  alice.git('mv', FILE, 'queue.js')
  const moved = alice.commit('Move', { 'queue.js': `'use strict'\n${PUSH}${BY_HAND}${POP}` })
  alice.git('push')
  await alice.settle()
  const [{ name }] = alice.json('list')

  const bob = join('Bob', { share: false, flags: ['--filter=blob:none'] })
  bob.baton('sync')
  expect(bob.json('why', 'queue.js:8').commits).toMatchObject([
    { id: commit, sessions: [{ name, turn: 2, request: 'Now add a way to pop one' }] },
  ])
  bob.write('queue.js', `${bob.read('queue.js')}uncommitted()\n`)
  const own = (line, turn) => ({ line, commit, session: name, agent: 'claude-code', turn })
  const nobodys = (line, id) => ({ line, commit: id, session: null, agent: null })
  expect(bob.json('blame', 'queue.js').lines).toMatchObject([
    nobodys(1, moved),
    ...[2, 3, 4, 5, 6].map((line) => own(line, 1)),
    nobodys(7, commit),
    own(8, 2),
    nobodys(9, null),
  ])
  expect(bob.baton('blame', 'queue.js')).toContain(`${commit.slice(0, 8)} ${name} claude-code 2) function push(job) {`)
  expect(bob.baton('why', 'queue.js:7')).toMatch(/No session is linked to this line.*Likely.*Earlier.*use an array/s)
  expect(bob.tryBaton('blame', 'src').stderr).toContain('is a folder')
  expect(bob.tryBaton('blame', 'none.js').stderr).toContain('There is no file none.js')

  // The specification wants three version numbers, a UUID, a time in UTC, a URI for a conversation, and lines from 1.
  const [record, ...others] = bob.baton('trace', 'HEAD').trim().split('\n').map(JSON.parse)
  expect([record, others]).toEqual([
    {
      version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
      id: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-[1-8][\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/),
      timestamp: new Date(record.timestamp).toISOString(),
      vcs: { type: 'git', revision: commit },
      tool: { name: 'baton', version: expect.any(String) },
      files: [
        {
          path: FILE,
          conversations: [
            {
              url: `urn:baton:session:${name}`,
              contributor: { type: 'ai' },
              ranges: [
                { start_line: 1, end_line: 5 },
                { start_line: 7, end_line: 7 },
              ],
            },
          ],
        },
      ],
      metadata: expect.any(Object),
    },
    [],
  ])
  expect(alice.json('trace', 'HEAD')).toEqual([record])
})
