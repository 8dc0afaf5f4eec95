import { randomUUID } from 'node:crypto'
import { rmSync, writeFileSync } from 'node:fs'
import { sessionName } from '../../src/memory/session-name.ts'
import { cloneOf, historyOf, repositoryOf, warmCloneOf } from './clones.ts'
import { type CpuWork, compare, expectIn, type Result } from './measure.ts'
import { writeEditingSession } from './transcript.ts'
import { CLI, NO_HOOKS, type Workplace } from './workplace.ts'

/** Processor time in a long history against a short one, the detached worker's included. */

const [FEW, MANY] = [300, 10_000]
const PAIRS = 7
const BATON = [process.execPath, CLI]

/** A new session that has edited a file. Returns what its hooks are given. */
function newSession(place: Workplace) {
  const id = randomUUID()
  const code = Array.from({ length: 20 }, (_, line) => `register('${id}', ${line})\n`).join('')
  const [path, file] = [place.transcriptPath(id), place.path('written.js')]
  writeEditingSession(path, { id, cwd: place.dir, file, code })
  writeFileSync(file, code)
  return { session_id: id, transcript_path: path, cwd: place.dir }
}

/** A session and its commit, captured and linked. */
function commitWork(place: Workplace): void {
  newSession(place)
  place.git('add', 'written.js')
  place.git('commit', '-qm', 'Register more')
  place.settle()
  expectIn(place.git('log', '-1', '--notes=baton'), 'Session:')
}

const memoryOf = (place: Workplace) => place.git('rev-parse', 'refs/baton/memory').trim()

function writerOf(top: string, sessions: number): Workplace {
  const place = repositoryOf(top, sessions, 'writer')
  place.dropTranscripts()
  return place
}

function capture(top: string, sessions: number): CpuWork {
  const place = writerOf(top, sessions)
  let payload = { session_id: '' }
  return {
    prepare() {
      payload = newSession(place)
    },
    cpuMs: () => place.cpuMs([...BATON, 'hook', 'claude-code', 'session-end'], JSON.stringify(payload)),
    finish: () => expectIn(place.git('log', '-1', 'refs/baton/memory'), sessionName('claude-code', payload.session_id)),
  }
}

function commit(top: string, sessions: number): CpuWork {
  const place = writerOf(top, sessions)
  return {
    prepare() {
      newSession(place)
      place.git('add', 'written.js')
    },
    cpuMs: () => place.cpuMs(['git', 'commit', '-qm', 'Register more']),
    finish: () => expectIn(place.git('log', '-1', '--notes=baton'), 'Session:'),
  }
}

function push(top: string, sessions: number): CpuWork {
  const place = writerOf(top, sessions)
  return {
    prepare: () => commitWork(place),
    cpuMs: () => place.cpuMs(['git', 'push', '-q', 'origin', 'main']),
    finish: () => expectIn(place.git('ls-remote', 'origin'), memoryOf(place)),
  }
}

/** A teammate has pushed a commit and its session. */
function pull(top: string, sessions: number): CpuWork {
  const teammate = writerOf(top, sessions)
  const place = repositoryOf(top, sessions, 'reader', `${teammate.dir}.git`)
  return {
    prepare() {
      commitWork(teammate)
      teammate.git('push', '-q', 'origin', 'main')
      teammate.settle()
      // Otherwise only one pull in half a minute would ask the remote.
      rmSync(place.path('.git', 'baton', 'fetch-tried'), { force: true })
    },
    cpuMs: () => place.cpuMs(['git', 'pull', '-q', '--ff-only']),
    finish: () => expectIn(place.git('log', '-1', '--notes=baton'), 'Session:'),
  }
}

const growth = (name: string, top: string, workAt: typeof capture, pairs: number, target?: number) =>
  compare(`CPU of ${name}, at 10,000 against 300`, workAt(top, MANY), workAt(top, FEW), pairs, target)

export function* writes(top: string): Generator<Result> {
  yield growth('a capture', top, capture, PAIRS, 1.3)
  yield growth('a linked commit', top, commit, PAIRS, 1.3)
  yield growth('a push', top, push, PAIRS, 1.3)
  yield growth('a pull', top, pull, PAIRS, 1.3)
}

const INIT = ['init', '--agent', 'claude-code', '--yes']

function firstInit(top: string, sessions: number): CpuWork {
  const fresh = () => cloneOf(top, historyOf(top, sessions), `new-${sessions}`)
  const place = fresh()
  return { prepare: fresh, cpuMs: () => place.cpuMs([...BATON, ...INIT]) }
}

/** Each run takes another session from the middle of the history. The clone has no remote, so that none is rewritten. */
const forget =
  (...flags: string[]) =>
  (top: string, sessions: number): CpuWork => {
    const place = warmCloneOf(top, sessions, historyOf(top, sessions), `new-${sessions}`)
    place.baton(...INIT)
    place.baton('sync')
    place.git(...NO_HOOKS, 'remote', 'remove', 'origin')
    place.settle()
    place.baton('worker')
    let number = sessions / 2
    const name = () => sessionName('claude-code', `session-${number}`)
    return {
      prepare: () => void number++,
      cpuMs: () => place.cpuMs([...BATON, 'forget', name(), '--yes', ...flags]),
      finish: () => expectIn(place.git('ls-tree', 'refs/baton/memory:forgotten'), name()),
    }
  }

function view(top: string, sessions: number): CpuWork {
  const place = repositoryOf(top, sessions)
  return { cpuMs: () => place.cpuMs([...BATON, 'view', '--out', `${place.dir}.html`]) }
}

/** What is done seldom, and reads the whole history. */
export function* seldom(top: string): Generator<Result> {
  yield growth('the first `init`', top, firstInit, 1)
  yield growth('`view`', top, view, 1)
  yield growth('`forget`', top, forget(), 1)
  yield growth('a purge', top, forget('--purge'), 1)
}
