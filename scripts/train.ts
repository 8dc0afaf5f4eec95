/** Makes the offline distiller's weights from the labels and the written examples. */
import { writeFileSync } from 'node:fs'
import { UserError } from '../src/util/errors.ts'
import { askedPath, printResult } from './eval/command.ts'
import { writtenExamples } from './eval/examples.ts'
import { fitWeights } from './eval/fit.ts'
import { readLabelled } from './eval/labels.ts'

const WEIGHTS = new URL('../src/distill/offline/classifier/weights.json', import.meta.url)

await printResult(async () => {
  const [mirrors] = process.argv.slice(2)
  if (!mirrors) throw new UserError('Usage: npm run train -- <folder of mirrors>')
  const { labelled, lost } = await readLabelled(askedPath(mirrors))
  const rows = fitWeights([...writtenExamples(), ...labelled])
  writeFileSync(WEIGHTS, `${JSON.stringify(rows, null, 2)}\n`)
  return `Fitted ${rows.length} features to ${labelled.length} labelled sentences. ${lost} labels matched no sentence.`
})
