import fs from 'node:fs'
import { expect, test } from 'vitest'
import { requireRepo } from '../../src/git/repo.ts'
import { COMMIT_LINKED } from '../../src/memory/links.ts'
import { actorOf, newEvent } from '../../src/memory/mint.ts'
import { renderNotes } from '../../src/memory/notes/render.ts'
import { dayLog, NOTES_REF } from '../../src/memory/paths.ts'
import { commitChange } from '../../src/memory/write.ts'
import { openClone } from '../../src/worker/open-clone.ts'
import { claudeSession } from '../support/claude-session.ts'
import { MEMORY, sandbox } from '../support/sandbox.ts'

/** A year of use with git's own gc off, a month at a time. */

const MONTHS = 12

/** As teammates' commits arrive: loose, and enough of them for the next write to pack. */
function addLooseCommits(repo, month: number): void {
  const commits = Array.from({ length: 41 }, (_, at) => {
    const message = `${month}.${at}`
    const from = at === 0 ? `from ${MEMORY}^0\n` : ''
    return `commit ${MEMORY}\ncommitter A <a@example.com> 0 +0000\ndata ${message.length}\n${message}\n${from}\n`
  })
  repo.must('git', ['-c', 'fastimport.unpackLimit=1000', 'fast-import', '--quiet'], commits.join(''))
}

test('loose objects and packs stay few, and notes that someone kept stay whole', async () => {
  const repo = sandbox().repo()
  repo.git('config', 'gc.auto', '0')
  repo.baton('diary', 'The first day')
  const clone = await openClone(requireRepo(repo.dir))
  const counted = (name: string) => Number(new RegExp(`^${name}: (\\d+)`, 'm').exec(repo.git('count-objects', '-v'))[1])
  async function link(number: number) {
    const actor = { ...actorOf(clone), session: 'calm-teal-otter-1f0c9a3e', commit: `${number + 10}`.padEnd(40, 'a') }
    const event = newEvent(actor, COMMIT_LINKED, { via: 'session', title: `Part ${number}` })
    await commitChange(clone, (draft) => {
      draft.append(dayLog(event.time), event)
      return { subject: 'session: link' }
    })
    await renderNotes(clone)
  }

  const loose: number[] = []
  const packs: number[] = []
  for (let month = 0; month < MONTHS; month++) {
    await link(2 * month)
    if (month === 5) repo.git('update-ref', 'refs/kept/notes', NOTES_REF)
    addLooseCommits(repo, month)
    await link(2 * month + 1)
    loose.push(counted('count'))
    packs.push(counted('packs'))
  }
  expect(loose.at(-1)).toBeLessThanOrEqual(loose[3])
  expect(Math.max(...packs)).toBeLessThan(8)
  expect(repo.git('ls-tree', '-r', 'refs/kept/notes').split('\n')).toHaveLength(11)
  expect(repo.git('notes', `--ref=${NOTES_REF}`, 'list').split('\n')).toHaveLength(2 * MONTHS)
  repo.git('fsck', '--strict')
})

test("of a year's sessions, the marks stay only of the newest and of those that still have a transcript", async () => {
  const repo = sandbox().repo()
  const oldest = claudeSession(repo).prompt('Add a cache.').edit('a.ts').reply('Added.')
  await oldest.end()
  const state = repo.state()
  fs.utimesSync(`${state}/sessions/claude-code.${oldest.id}`, 0, 0)
  for (let number = 1; number <= 1500; number++) {
    const name = `claude-code.gone-${number}`
    for (const path of [`sessions/${name}/captured.json`, `readings/${name}`, `told/${name}`, `intents/${name}.json`])
      repo.write(`${state}/${path}`, '{}')
    fs.utimesSync(`${state}/sessions/${name}`, number, number)
  }
  repo.baton('worker')

  const left = (folder: string) => fs.readdirSync(`${state}/${folder}`)
  expect(['sessions', 'readings', 'told', 'intents'].map((folder) => left(folder).length)).toEqual([501, 30, 200, 1000])
  expect(left('sessions')).toEqual(expect.arrayContaining([`claude-code.${oldest.id}`, 'claude-code.gone-1500']))
})
