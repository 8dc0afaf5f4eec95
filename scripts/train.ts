/** Makes the offline distiller's weights from the labels and the written examples. */
import { writeFileSync } from 'node:fs'
import { UserError } from '../src/util/errors.ts'
import { askedPath, printResult } from './eval/command.ts'
import { fitModel } from './eval/fit-model.ts'
import { readSources } from './eval/labels.ts'

const write = (file: string, value: unknown) =>
  writeFileSync(
    new URL(`../src/distill/offline/classifier/${file}`, import.meta.url),
    `${JSON.stringify(value, null, 2)}\n`,
  )

await printResult(async () => {
  const [mirrors] = process.argv.slice(2)
  if (!mirrors) throw new UserError('Usage: npm run train -- <folder of mirrors>')
  const { model, rows, report } = fitModel(await readSources(askedPath(mirrors)))
  write('weights.json', rows)
  write('scorers.json', { decisions: Object.fromEntries(model.decisions), titles: Object.fromEntries(model.titles) })
  return report
})
