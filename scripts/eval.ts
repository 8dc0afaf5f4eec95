/** Measures the offline distiller. docs/internals/distilling.md describes each way to run it. */
import { parseArgs } from 'node:util'
import type { Model } from '../src/distill/offline/classifier/model.ts'
import { SHIPPED_MODEL } from '../src/distill/offline/classifier/shipped.ts'
import { UserError } from '../src/util/errors.ts'
import { acrossTeams } from './eval/across-teams.ts'
import { askedPath, printResult } from './eval/command.ts'
import { readCorpus } from './eval/corpus.ts'
import { writtenExamples } from './eval/examples.ts'
import { factTables } from './eval/facts.ts'
import { fitModel } from './eval/fit-model.ts'
import { readSources } from './eval/labels.ts'
import { listing } from './eval/listing.ts'
import { sectionTable, verdictOn } from './eval/sections.ts'

const OPTIONS = { mirrors: { type: 'string' }, without: { type: 'string' }, list: { type: 'string' } } as const

async function modelWithout(teams: readonly string[], mirrors: string | undefined): Promise<Model> {
  if (!mirrors) throw new UserError('--without needs --mirrors, to train on the other teams.')
  const sources = await readSources(askedPath(mirrors))
  const unknown = teams.find((team) => !sources.some((source) => source.team === team))
  if (unknown) throw new UserError(`There are no labels for ${unknown}.`)
  return fitModel(sources.filter(({ team }) => !teams.includes(team))).model
}

function sessionsOf(folder: string, ids: readonly string[]) {
  const corpus = readCorpus(askedPath(folder))
  const unknown = ids.find((id) => !corpus.some((session) => session.id === id))
  if (unknown) throw new UserError(`labels.json has no session ${unknown}.`)
  const sessions = corpus.filter(({ id, facts }) => facts.length > 0 && (ids.length === 0 || ids.includes(id)))
  if (sessions.length === 0) throw new UserError('labels.json holds no facts.')
  return sessions
}

await printResult(async () => {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true })
  const { mirrors, without, list } = values
  const [folder, ...ids] = positionals
  const model = without ? await modelWithout(without.split(','), mirrors) : SHIPPED_MODEL
  if (list) return listing(askedPath(list), model)
  if (folder) return factTables(sessionsOf(folder, ids), model)
  if (mirrors && !without) return acrossTeams(await readSources(askedPath(mirrors)))
  const verdicts = writtenExamples('gate.txt').map((example) => verdictOn(example, model))
  return sectionTable('Written sentences that were not trained on', verdicts)
})
