/** Makes the offline distiller's weights from the labels and the written examples, or recall's from the graded lines. */
import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { UserError } from '../src/util/errors.ts'
import { askedPath, printResult } from './eval/command.ts'
import { fitModel } from './eval/fit-model.ts'
import { readSources } from './eval/labels.ts'
import { fitRecall } from './eval/relevance.ts'

const write = (file: string, value: unknown) =>
  writeFileSync(new URL(`../src/${file}`, import.meta.url), `${JSON.stringify(value, null, 2)}\n`)

async function trainDistiller(mirrors: string): Promise<string> {
  const { model, rows, report } = fitModel(await readSources(mirrors))
  const scorers = { decisions: Object.fromEntries(model.decisions), titles: Object.fromEntries(model.titles) }
  write('distill/offline/classifier/weights.json', rows)
  write('distill/offline/classifier/scorers.json', scorers)
  return report
}

async function trainRecall(mirrors: string): Promise<string> {
  const { substance, signs, report } = await fitRecall(mirrors)
  // Bundlers make a variable of each top-level key, and these include "eval".
  write('recall/index/substance.json', { features: Object.fromEntries(substance) })
  write('recall/select/weights.json', Object.fromEntries(signs))
  return report
}

await printResult(async () => {
  const { values, positionals } = parseArgs({ options: { recall: { type: 'boolean' } }, allowPositionals: true })
  const [mirrors] = positionals
  if (!mirrors) throw new UserError('Usage: npm run train -- [--recall] <folder of mirrors>')
  return (values.recall ? trainRecall : trainDistiller)(askedPath(mirrors))
})
