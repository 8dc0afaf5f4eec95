/** Scores the redactor both ways on case files, whose format is in redaction/cases.ts. It fails below the targets. */
import { readFileSync } from 'node:fs'
import { createRedactor } from '../src/redact/redactor.ts'
import { messageOf } from '../src/util/errors.ts'
import { parseCases, score } from './redaction/cases.ts'

const MAX_LEAKED = 0.02
const MAX_TOUCHED = 0.01

const rate = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(1)}%)`

function report(path: string): boolean {
  const { withSecrets, ordinary, leaked, touched } = score(parseCases(readFileSync(path, 'utf8')), createRedactor([]))
  if (withSecrets + ordinary === 0) throw new Error('It holds no cases.')
  for (const { line, result } of leaked) console.log(`${path}:${line}: leaked: ${result.replaceAll('\n', '⏎')}`)
  for (const { line, result } of touched) console.log(`${path}:${line}: touched: ${result.replaceAll('\n', '⏎')}`)
  const gone = rate(withSecrets - leaked.length, withSecrets)
  console.log(`${path}: secrets gone in ${gone}; ordinary text touched in ${rate(touched.length, ordinary)}`)
  return leaked.length <= withSecrets * MAX_LEAKED && touched.length <= ordinary * MAX_TOUCHED
}

const paths = process.argv.slice(2)
if (paths.length === 0) {
  console.error('Usage: npx tsx scripts/score-redaction.ts FILE...')
  process.exitCode = 2
}
for (const path of paths) {
  try {
    if (!report(path)) process.exitCode ??= 1
  } catch (error) {
    console.error(`${path}: ${messageOf(error)}`)
    process.exitCode = 2
  }
}
