/** Measures the offline distiller. docs/internals/distilling.md describes each way to run it. */
import { parseArgs } from 'node:util'
import { type Weights, weightsOf } from '../src/distill/offline/classifier/classify.ts'
import { SHIPPED_WEIGHTS } from '../src/distill/offline/classifier/shipped.ts'
import { groupBy } from '../src/util/collections.ts'
import { UserError } from '../src/util/errors.ts'
import { askedPath, printResult } from './eval/command.ts'
import { readCorpus } from './eval/corpus.ts'
import { writtenExamples } from './eval/examples.ts'
import { factTables } from './eval/facts.ts'
import { fitWeights } from './eval/fit.ts'
import { type Labelled, readLabelled } from './eval/labels.ts'
import { listing } from './eval/listing.ts'
import { sectionTable, verdictOn } from './eval/sections.ts'

const OPTIONS = { mirrors: { type: 'string' }, without: { type: 'string' }, list: { type: 'string' } } as const

const fitWithout = (teams: readonly string[], labelled: readonly Labelled[]) =>
  weightsOf(fitWeights([...writtenExamples(), ...labelled.filter(({ team }) => !teams.includes(team))]))

async function weightsWithout(teams: readonly string[], mirrors: string | undefined): Promise<Weights> {
  if (!mirrors) throw new UserError('--without needs --mirrors, to train on the other teams.')
  const { labelled } = await readLabelled(askedPath(mirrors))
  const unknown = teams.find((team) => !labelled.some((example) => example.team === team))
  if (unknown) throw new UserError(`There are no labels for ${unknown}.`)
  return fitWithout(teams, labelled)
}

/** Each team's sentences, judged by weights that were fitted without that team. */
async function acrossTeams(mirrors: string): Promise<string> {
  const { labelled } = await readLabelled(askedPath(mirrors))
  const verdicts = [...groupBy(labelled, ({ team }) => team)].flatMap(([team, own]) => {
    const weights = fitWithout([team], labelled)
    return own.map((example) => ({ ...verdictOn(example, weights), isSampled: example.isSampled }))
  })
  const sampled = verdicts.filter(({ isSampled }) => isSampled)
  return `${sectionTable('Sentences drawn at random', sampled)}\n\n${sectionTable('With the hard cases', verdicts)}`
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
  const weights = without ? await weightsWithout(without.split(','), mirrors) : SHIPPED_WEIGHTS
  if (list) return listing(askedPath(list), weights)
  if (folder) return factTables(sessionsOf(folder, ids), weights)
  if (mirrors && !without) return acrossTeams(mirrors)
  const verdicts = writtenExamples('gate.txt').map((example) => verdictOn(example, weights))
  return sectionTable('Written sentences that were not trained on', verdicts)
})
