import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { readJson } from '../../src/util/files.ts'
import { emptyWorkplace } from './clones.ts'
import { compare, expectIn, type Result } from './measure.ts'
import { parseEachLine, TranscriptWriter } from './transcript.ts'
import type { Workplace } from './workplace.ts'

const MB = 1_000_000

function emptyRepository(top: string, name: string): Workplace {
  const place = emptyWorkplace(top, name)
  place.git('init', '-q')
  return place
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

  yield compare('`distill` of 100 MB', distill(large), parseEachLine(place, [large.path]), 9, 1)
  yield { work: 'Its peak memory', figure: place.peakMemoryMb(['distill', large.path]), unit: ' MB', target: 150 }
  yield compare('`distill` of 1 GB against 100 MB', distill(huge), distill(large), 3, 10)
  yield { work: 'Its peak memory', figure: place.peakMemoryMb(['distill', huge.path]), unit: ' MB', target: 150 }
  rmSync(huge.path)

  const run = () => expectIn(place.baton('capture', large.path), 'Captured')
  yield compare(
    'Capturing one more turn of 100 MB',
    { prepare: () => large.growTo(0), run },
    { prepare: () => place.dropBaton(), run },
    9,
    0.3,
  )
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
  yield {
    work: 'Packed size of a session that is captured three times',
    figure: place.packedBytes() / 1000 / ids.length,
    unit: ' KB',
    target: 12,
    detail: `${ids.length} sessions`,
  }
}
