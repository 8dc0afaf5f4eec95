import fs from 'node:fs'
import { expect } from 'vitest'
import { stateOf } from '../handover/work.ts'

/** What must hold after every fault. */

export function expectSoundRepository(place) {
  const { status, stdout, stderr } = place.run('git', ['fsck', '--strict', '--no-dangling', '--no-progress'])
  expect({ status, said: stdout + stderr }).toEqual({ status: 0, said: '' })
}

/** The user's HEAD, branches, files and index, the last byte for byte. Baton's ignored record folder is left out. */
function usersWork(place) {
  const state = stateOf(place)
  const files = Object.entries(state.files).filter(([path]) => !path.startsWith('./.baton/work/'))
  const [indexPath, ...refs] = place.git('rev-parse', '--git-path', 'index', '--branches', '--tags').split('\n')
  return { ...state, files: Object.fromEntries(files), refs, indexBytes: fs.readFileSync(place.path(indexPath), 'hex') }
}

/** Leaves a staged, an unstaged and an untracked change, and returns the check that they and the repository are whole. */
export function guardWork(place) {
  place.write('README.md', 'staged\n')
  place.git('add', 'README.md')
  place.write('README.md', 'unstaged\n')
  place.write('untracked.txt', 'untracked\n')
  const before = usersWork(place)
  return () => {
    expectSoundRepository(place)
    expect(usersWork(place)).toEqual(before)
  }
}

/** No event is stored twice, and each of these texts was recorded once. Returns the events. */
export function expectExactlyOnce(place, texts = []) {
  const events = place.events()
  const ids = events.map(({ id }) => id)
  expect(ids).toEqual([...new Set(ids)])
  const recorded = events.map(({ data }) => data.text).filter((text) => texts.includes(text))
  expect(recorded.sort()).toEqual(texts.toSorted())
  return events
}

export const gitLocks = (place) =>
  fs
    .readdirSync(place.path(place.git('rev-parse', '--git-common-dir')), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.lock') && !path.startsWith('baton'))

/** Runs the task while hooks believe that a worker is at work, so that their jobs stay in the queue. */
export function withoutWorker(place, task) {
  const lock = place.write(place.state('worker.lock'), String(process.pid))
  try {
    return task()
  } finally {
    fs.rmSync(lock)
  }
}
