import { randomUUID } from 'node:crypto'
import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { at, bareNode, PAIRS, repositoryOf, SIZES } from './clones.ts'
import { compare, difference, expectIn, type Result } from './measure.ts'
import { writeEditingSession } from './transcript.ts'
import { NO_HOOKS } from './workplace.ts'

export function* reads(top: string): Generator<Result> {
  const place = repositoryOf(top, 10_000)
  const file = place.git('diff-tree', '-r', '--name-only', '--no-commit-id', 'main').split('\n')[0]
  const commands: [string[], string, number][] = [
    [['status'], '10000', 4],
    [['list'], 'distilled', 4],
    [['why', `${file}:1`], 'We will use', 4],
    [['log'], 'We will use', 4],
    [['search', 'cefo', 'dijiHandler'], 'dijiHandler', 6],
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
