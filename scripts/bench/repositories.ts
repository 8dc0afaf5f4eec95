import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { devNull } from 'node:os'
import { join, resolve } from 'node:path'
import { compare, difference, expectIn, type Result, type Work } from './measure.ts'
import { writeEditingSession } from './transcript.ts'
import { CLI, Workplace } from './workplace.ts'

const PAIRS = 21
const SIZES = [10, 1000, 10_000]
const BALLAST_MB = 400
const NO_HOOKS = ['-c', `core.hooksPath=${devNull}`]

/** A clone that is set up and shares, with its caches warm. */
function repositoryOf(top: string, sessions: number): Workplace {
  const place = new Workplace(top, `app-${sessions}`)
  if (existsSync(place.path('.git'))) return place
  place.git('init', '-q')
  const sizes = [sessions, sessions === SIZES.at(-1) ? BALLAST_MB : 0].map(String)
  execFileSync(process.execPath, [...process.execArgv, resolve('scripts/bench/write-history.ts'), place.dir, ...sizes])
  place.git('clone', '-q', '--bare', '.', `${place.dir}.git`)
  place.git('remote', 'add', 'origin', `${place.dir}.git`)
  place.git('push', '-q', '-u', 'origin', 'main', 'refs/baton/memory:refs/heads/baton/memory')
  place.baton('init', '--agent', 'claude-code', '--share', '--yes')
  place.baton('sync')
  place.settle()
  return place
}

function hook(place: Workplace, event: string, { expected = '', session = (): string => 'bench' } = {}): Work {
  const payload = { transcript_path: place.path('none.jsonl'), cwd: place.dir, source: 'startup' }
  const state = (...parts: string[]) => place.path('.git', 'baton', ...parts)
  const mark = state('fired', 'claude-code', event)
  let started = 0
  return {
    run() {
      started = Date.now()
      const input = JSON.stringify({ ...payload, session_id: session() })
      expectIn(place.node([CLI, 'hook', 'claude-code', event], input), expected)
    },
    // A hook exits 0 and may print nothing even when it fails, which would look quick.
    finish() {
      place.settle()
      if (statSync(mark).mtimeMs < started || existsSync(state('problems.jsonl')))
        throw new Error(`The ${event} hook failed in ${place.dir}.`)
    },
  }
}

function bareNode(place: Workplace): Work {
  const empty = join(place.top, 'empty.js')
  writeFileSync(empty, '')
  return { run: () => place.node([empty]) }
}

const start = (place: Workplace) => hook(place, 'session-start', { expected: 'Your last session' })
const at = (sessions: number) => `, at ${sessions.toLocaleString('en')}`

export function* hooks(top: string): Generator<Result> {
  const [small, , large] = SIZES.map((sessions) => repositoryOf(top, sessions)) as [Workplace, Workplace, Workplace]
  for (const event of ['stop', 'session-end', 'prompt'])
    yield compare(`\`${event}\` hook`, hook(large, event), bareNode(large), PAIRS, 1.6)
  const first = hook(large, 'stop', { session: randomUUID })
  yield compare('`stop` hook that queues a capture', first, bareNode(large), PAIRS, 1.6)
  for (const sessions of SIZES) {
    const place = repositoryOf(top, sessions)
    yield compare(`\`session-start\`${at(sessions)}`, start(place), bareNode(place), PAIRS, 2.5)
  }
  yield compare('`session-start`, at 10,000 against 10', start(large), start(small), PAIRS, 1.2)

  const fresh = new Workplace(top, 'fresh')
  if (!existsSync(fresh.path('.git'))) fresh.git('clone', '-q', `${large.dir}.git`, '.')
  const prepare = () => {
    rmSync(fresh.path('.git', 'baton'), { recursive: true, force: true })
    for (const ref of ['refs/baton/memory', 'refs/notes/baton']) fresh.git('update-ref', '-d', ref)
  }
  yield compare('The first brief in a fresh clone of 10,000', { ...start(fresh), prepare }, bareNode(fresh), 5, 8)
}

export function* reads(top: string): Generator<Result> {
  const place = repositoryOf(top, 10_000)
  const file = place.git('diff-tree', '-r', '--name-only', '--no-commit-id', 'main').split('\n')[0]
  const commands: [string[], string, number][] = [
    [['status'], '10000', 4],
    [['list'], 'distilled', 4],
    [['why', `${file}:1`], 'We will use', 4],
    [['log'], 'We will use', 4],
    [['search', 'cefo', 'dijiHandler'], 'cefo', 6],
  ]
  for (const [words, expected, target] of commands) {
    const work = { run: () => expectIn(place.baton(...words), expected) }
    yield compare(`\`${words[0]}\`${at(10_000)}`, work, bareNode(place), PAIRS, target)
  }
}

const BLAMED_COMMITS = 100
const LINES_PER_COMMIT = 20

/** A file of 2,000 lines, written by a session for each of its commits, in the largest history. */
export function* blame(top: string): Generator<Result> {
  const place = repositoryOf(top, 10_000)
  place.git('checkout', '-q', '-B', 'blame', 'main')
  const run = randomUUID()
  const transcripts = Array.from({ length: BLAMED_COMMITS }, (_, part) => {
    const code = Array.from({ length: LINES_PER_COMMIT }, (_, line) => `use('${run}', ${part}, ${line})\n`).join('')
    const path = join(top, `blame-${run}-${part}.jsonl`)
    writeEditingSession(path, { id: randomUUID(), cwd: place.dir, file: place.path('blamed.js'), code })
    appendFileSync(place.path('blamed.js'), code)
    place.git('add', 'blamed.js')
    place.git(...NO_HOOKS, 'commit', '-qm', `Part ${part}`)
    return path
  })
  place.baton('capture', ...transcripts)
  const work = { run: () => expectIn(place.baton('blame', 'blamed.js'), 'claude-code 2000)') }
  yield difference(
    '`blame` of 2,000 lines, over `git blame`',
    work,
    { run: () => place.git('blame', 'blamed.js') },
    PAIRS,
    300,
  )
  place.git('checkout', '-q', 'main')
}

export function* gitCommands(top: string): Generator<Result> {
  for (const sessions of SIZES) {
    const place = repositoryOf(top, sessions)
    const finish = () => place.settle()
    const change = () => {
      writeFileSync(place.path('bench.txt'), String(performance.now()))
      place.git('add', 'bench.txt')
    }
    const commit = (options: string[]) => ({
      prepare: change,
      run: () => place.git(...options, 'commit', '-qm', 'Change'),
      finish,
    })
    const push = (options: string[]) => ({
      prepare() {
        change()
        commit(NO_HOOKS).run()
        place.baton('sync')
      },
      run: () => place.git(...options, 'push', '-qf', 'origin', 'bench'),
      finish,
    })
    place.git('checkout', '-q', '-B', 'bench')
    yield compare(`\`git commit\`${at(sessions)}`, commit([]), commit(NO_HOOKS), PAIRS, 2)
    yield compare(`\`git push\` with no new memory${at(sessions)}`, push([]), push(NO_HOOKS), 11, 3)
    place.git('checkout', '-q', 'main')
  }
}
