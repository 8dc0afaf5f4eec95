import { randomUUID } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { projectName } from '../../src/harness/claude-code/folders.ts'
import { listFolder } from '../../src/util/files.ts'
import { bareNode, cloneOf, emptyWorkplace, PAIRS } from './clones.ts'
import { start } from './hooks.ts'
import { compare, expectIn, type Result } from './measure.ts'
import { parseEachLine, TranscriptWriter, writeEditingSession } from './transcript.ts'
import type { Workplace } from './workplace.ts'

const GENERATED = { sessions: 140, bytes: 1_200_000 }

function* captureAll(place: Workplace, paths: readonly string[], what: string): Generator<Result> {
  const prepare = () => place.dropBaton()
  const finish = () => expectIn(place.git('log', '--notes=baton'), 'Session:')
  const work = { prepare, run: () => place.baton('capture', '--all'), finish }
  yield compare(`Backfill of ${paths.length} ${what} sessions`, work, parseEachLine(place, paths), 3, 5)
  prepare()
  yield { work: 'Its peak memory', figure: place.peakMemoryMb(['capture', '--all']), unit: ' MB', target: 300 }
}

/** As many sessions, of the same size, as a team's first month. A person has committed what each one edited. */
export function* generatedBackfill(top: string): Generator<Result> {
  const place = emptyWorkplace(top, 'backfill')
  place.git('init', '-q')
  place.dropTranscripts()
  const paths = Array.from({ length: GENERATED.sessions }, (_, at) => {
    const writer = new TranscriptWriter(place.transcriptPath(randomUUID()), place.dir)
    writer.growTo(GENERATED.bytes)
    const code = Array.from({ length: 100 }, (_, line) => `register('part ${at}', ${line})\n`).join('')
    writeEditingSession(writer.path, { id: 'large', cwd: place.dir, file: place.path(`${at}.js`), code })
    writeFileSync(place.path(`${at}.js`), code)
    place.git('add', `${at}.js`)
    place.git('commit', '-qm', `Part ${at}`)
    return writer.path
  })
  yield* captureAll(place, paths, 'generated')
  place.dropTranscripts()
}

function packedSize(place: Workplace, sessions: number): Result {
  const packed = emptyWorkplace(place.top, 'real-memory.git')
  packed.git('init', '-q', '--bare')
  packed.git('fetch', '-q', place.dir, 'refs/baton/memory:refs/heads/main')
  packed.git('repack', '-adfq')
  const figure = packed.packedBytes() / 1000 / sessions
  return { work: 'Packed size of a real session, with its links', figure, unit: ' KB', target: 12 }
}

/** `folder` holds a repository, `app`, and a `home` with the Claude Code sessions that ran in it. Both are copied. */
export function* realHistory(top: string, folder: string): Generator<Result> {
  const app = join(folder, 'app')
  const from = join(folder, 'home', '.claude', 'projects', projectName(app))
  const names = listFolder(from).filter((name) => name.endsWith('.jsonl'))
  if (names.length === 0) throw new Error(`There are no transcripts in ${from}.`)
  const place = cloneOf(top, app, 'real')
  place.git('remote', 'remove', 'origin')
  place.dropTranscripts()
  const paths = names.map((name) => {
    const path = place.transcriptPath(basename(name, '.jsonl'))
    writeFileSync(path, readFileSync(join(from, name), 'utf8').replaceAll(app, place.dir))
    return path
  })
  yield* captureAll(place, paths, 'real')
  yield packedSize(place, JSON.parse(place.baton('list', '--json', '--limit', String(paths.length))).length)
  place.baton('init', '--agent', 'claude-code', '--yes')
  place.settle()
  yield compare('`session-start`, on the real history', start(place), bareNode(place), PAIRS, 2.2)
}
