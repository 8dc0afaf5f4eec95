import { randomUUID } from 'node:crypto'
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { listFolder, readJson } from '../../src/util/files.ts'
import { compare, expectIn, type Result } from './measure.ts'
import { TranscriptWriter, writeEditingSession } from './transcript.ts'
import { CLI, Workplace } from './workplace.ts'

const MB = 1_000_000
const PARSE_EACH_LINE = `for (const path of process.argv.slice(1))
  require('readline').createInterface({ input: require('fs').createReadStream(path) }).on('line', JSON.parse)`

// On Linux, maxRSS starts at the parent's.
const PRINT_PEAK_KIB = `process.on('exit', () => console.log(process.platform === 'linux'
  ? /VmHWM:\\s*(\\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1]
  : process.resourceUsage().maxRSS))`

function emptyRepository(top: string, name: string): Workplace {
  rmSync(join(top, name), { recursive: true, force: true })
  const place = new Workplace(top, name)
  place.git('init', '-q')
  return place
}

function peakMemoryMb(place: Workplace, ...words: string[]): number {
  const probe = place.path('probe.cjs')
  writeFileSync(probe, PRINT_PEAK_KIB)
  return (
    (Number(
      place
        .node(['--require', probe, CLI, ...words])
        .trim()
        .split('\n')
        .at(-1),
    ) *
      1024) /
    MB
  )
}

export function* transcripts(top: string): Generator<Result> {
  const place = emptyRepository(top, 'transcripts')
  const [large, huge] = [100, 1000].map((size) => {
    const writer = new TranscriptWriter(place.path(`${size}.jsonl`), place.dir)
    writer.growTo(size * MB)
    return writer
  }) as [TranscriptWriter, TranscriptWriter]
  const distill = ({ path }: TranscriptWriter) => ({
    run: () => expectIn(place.baton('distill', path), '## Decisions'),
  })

  yield compare(
    '`distill` of 100 MB',
    distill(large),
    { run: () => place.node(['-e', PARSE_EACH_LINE, large.path]) },
    9,
    1,
  )
  yield { work: 'Its peak memory', figure: peakMemoryMb(place, 'distill', large.path), unit: ' MB', target: 150 }
  yield compare('`distill` of 1 GB against 100 MB', distill(huge), distill(large), 3, 10)
  yield { work: 'Its peak memory', figure: peakMemoryMb(place, 'distill', huge.path), unit: ' MB', target: 150 }
  rmSync(huge.path)

  const run = () => expectIn(place.baton('capture', large.path), 'Captured')
  const forgetAll = () => {
    rmSync(place.path('.git', 'baton'), { recursive: true, force: true })
    place.git('update-ref', '-d', 'refs/baton/memory')
  }
  yield compare(
    'Capturing one more turn of 100 MB',
    { prepare: () => large.growTo(0), run },
    { prepare: forgetAll, run },
    9,
    0.3,
  )
}

const BACKFILLED_SESSIONS = 140

/** As many sessions, of the same size, as a team's first month. A person has committed what each one edited. */
export function* backfill(top: string): Generator<Result> {
  const place = emptyRepository(top, 'backfill')
  const folder = join(top, 'home', '.claude', 'projects', place.dir.replace(/[^A-Za-z0-9]/g, '-'))
  const paths = Array.from({ length: BACKFILLED_SESSIONS }, (_, at) => {
    const writer = new TranscriptWriter(join(folder, `${randomUUID()}.jsonl`), place.dir)
    writer.growTo(1.2 * MB)
    const code = Array.from({ length: 100 }, (_, line) => `register('part ${at}', ${line})\n`).join('')
    writeEditingSession(writer.path, { id: 'large', cwd: place.dir, file: place.path(`${at}.js`), code })
    writeFileSync(place.path(`${at}.js`), code)
    place.git('add', `${at}.js`)
    place.git('commit', '-qm', `Part ${at}`)
    return writer.path
  })
  const prepare = () => {
    rmSync(place.path('.git', 'baton'), { recursive: true, force: true })
    for (const ref of ['refs/baton/memory', 'refs/notes/baton']) place.git('update-ref', '-d', ref)
  }
  const finish = () => expectIn(place.git('log', '-1', '--notes=baton'), 'Session:')
  const parse = { run: () => place.node(['-e', PARSE_EACH_LINE, ...paths]) }
  yield compare(
    '`capture --all` of 140 sessions',
    { prepare, run: () => place.baton('capture', '--all'), finish },
    parse,
    3,
    5,
  )
  prepare()
  yield { work: 'Its peak memory', figure: peakMemoryMb(place, 'capture', '--all'), unit: ' MB', target: 300 }
  rmSync(folder, { recursive: true })
}

/** Each labelled session of a corpus is captured at a third, two thirds and all of its length. */
export function* packedSize(top: string, corpus: string): Generator<Result> {
  const place = emptyRepository(top, 'packed')
  const ids = Object.keys(readJson(join(corpus, 'labels.json')) ?? {})
  for (const id of ids) {
    const lines = gunzipSync(readFileSync(join(corpus, `${id}.jsonl.gz`)))
      .toString()
      .split('\n')
    for (const thirds of [1, 2, 3]) {
      writeFileSync(place.path(`${id}.jsonl`), `${lines.slice(0, Math.ceil((lines.length * thirds) / 3)).join('\n')}\n`)
      place.baton('capture', `${id}.jsonl`)
    }
  }
  place.git('repack', '-adq', '--keep-unreachable')
  const packs = listFolder(place.path('.git/objects/pack')).filter((name) => name.endsWith('.pack'))
  const bytes = packs.reduce((sum, name) => sum + statSync(place.path('.git/objects/pack', name)).size, 0)
  yield {
    work: 'Packed size of a session',
    figure: bytes / 1000 / ids.length,
    unit: ' KB',
    target: 12,
    detail: `${ids.length} sessions`,
  }
}
