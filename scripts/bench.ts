import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { generatedBackfill, realHistory } from './bench/backfill.ts'
import { hooks } from './bench/hooks.ts'
import { largeClone, largeHooks } from './bench/large.ts'
import { limits, type Result, row } from './bench/measure.ts'
import { blame, gitCommands, reads } from './bench/repositories.ts'
import { packedSize, transcripts } from './bench/transcripts.ts'
import { seldom, writes } from './bench/writes.ts'

// npm run bench -- [GROUP…] [--real DIR] [--corpus DIR] [--keep DIR] [--pairs N]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string' },
    keep: { type: 'string' },
    pairs: { type: 'string' },
    real: { type: 'string' },
  },
})
const { corpus, keep, pairs, real } = values
if (pairs !== undefined && !/^[1-9]\d*$/.test(pairs)) throw new Error(`--pairs takes a count, not "${pairs}".`)
if (pairs) limits.pairs = Number(pairs)
const groups: Record<string, (top: string) => Iterable<Result>> = {
  hooks,
  reads,
  git: gitCommands,
  blame,
  transcripts,
  backfill: generatedBackfill,
  writes,
  seldom,
  'large-hooks': largeHooks,
  'large-clone': largeClone,
  ...(real && { real: (top: string) => realHistory(top, resolve(real)) }),
  ...(corpus && { size: (top: string) => packedSize(top, resolve(corpus)) }),
}
const unknown = positionals.find((name) => !groups[name])
if (unknown)
  throw new Error(
    `There is no group "${unknown}". They are ${Object.keys(groups).join(', ')}. real needs --real, and size --corpus.`,
  )

const top = keep ? resolve(keep) : mkdtempSync(join(tmpdir(), 'baton-bench-'))
mkdirSync(top, { recursive: true })
const git = execFileSync('git', ['--version'], { encoding: 'utf8' }).trim()
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}, ${git}\n`)
console.log('| Work | Measured | Target | Medians |\n|---|--:|--:|---|')
try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(groups)) {
    for (const result of groups[name]?.(top) ?? []) console.log(row(result))
  }
} finally {
  if (!keep) rmSync(top, { recursive: true, force: true, maxRetries: 10 })
}
