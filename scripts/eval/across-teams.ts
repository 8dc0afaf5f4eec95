/** Each team's sessions, judged by a model that was fitted without that team. */
import type { Model } from '../../src/distill/offline/classifier/model.ts'
import { scoreOf } from '../../src/distill/offline/classifier/scorer.ts'
import { CONFIDENT } from '../../src/distill/offline/confidence.ts'
import { standingIn } from '../../src/distill/offline/distil.ts'
import { readingOf } from '../../src/distill/offline/reading.ts'
import { titleCandidates } from '../../src/distill/offline/title/title.ts'
import { percent, tableRow } from './command.ts'
import { fitModel } from './fit-model.ts'
import { hashOf, type Source } from './labels.ts'
import { rootsOf } from './mirror.ts'
import { sectionTable, verdictOn } from './sections.ts'
import { decisionVerdicts, hashOfThought, titleVerdicts } from './verdicts.ts'

/** The teams are left out in this many groups, since each group takes a whole training. */
const GROUPS = 4

/** Undefined where nobody judged it. */
type Worth = number | undefined

/** The verdicts on what a session would log, and on the title that it would get. */
function outcomeOf(source: Source, model: Model): { logged: Worth[]; title: Worth[] } {
  const { conversation } = source
  if (!conversation.turns.some(({ entries }) => entries.some(({ kind }) => kind === 'reply')))
    return { logged: [], title: [] }
  const reading = readingOf(conversation, rootsOf(conversation), model.roles)
  const [ofDecisions, ofTitles] = [decisionVerdicts(source), titleVerdicts(source)]
  const logged = standingIn(reading, model).statements.flatMap(({ section, confidence = 0, thought }) =>
    section === 'Decisions' && confidence >= CONFIDENT && thought ? [ofDecisions.get(hashOfThought(thought))] : [],
  )
  if (conversation.title || ofTitles.size === 0) return { logged, title: [] }
  const [best] = titleCandidates(reading).sort(
    (a, b) => scoreOf(b.features, model.titles) - scoreOf(a.features, model.titles),
  )
  return { logged, title: [best && ofTitles.get(hashOf(best.offer.candidate))] }
}

function verdictRow(name: string, worths: readonly Worth[]): string {
  const judged = worths.filter((worth) => worth !== undefined)
  const shareOf = (worth: number) => percent(judged.filter((each) => each === worth).length, judged.length)
  return tableRow(name, [worths.length, judged.length, shareOf(1), shareOf(0.5), shareOf(0)])
}

export function acrossTeams(sources: readonly Source[]): string {
  const teams = [...new Set(sources.map(({ team }) => team))].sort()
  const results = Array.from({ length: GROUPS }, (_, group) => {
    const isLeftOut = ({ team }: Source) => teams.indexOf(team) % GROUPS === group
    const { model } = fitModel(sources.filter((source) => !isLeftOut(source)))
    return sources.filter(isLeftOut).map((source) => ({
      ...outcomeOf(source, model),
      verdicts: source.labelled.map((example) => ({ ...verdictOn(example, model), isSampled: example.isSampled })),
    }))
  }).flat()
  const verdicts = results.flatMap((result) => result.verdicts)
  const sessions = [
    'Whole sessions',
    tableRow('', ['given', 'judged', 'good', 'minor', 'bad']),
    verdictRow(
      'Logged decisions',
      results.flatMap(({ logged }) => logged),
    ),
    verdictRow(
      'Titles',
      results.flatMap(({ title }) => title),
    ),
  ]
  return [
    sectionTable(
      'Sentences drawn at random',
      verdicts.filter(({ isSampled }) => isSampled),
    ),
    sectionTable('With the hard cases', verdicts),
    sessions.join('\n'),
  ].join('\n\n')
}
