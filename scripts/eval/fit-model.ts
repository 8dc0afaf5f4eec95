import { weightsOf } from '../../src/distill/offline/classifier/classify.ts'
import type { Model } from '../../src/distill/offline/classifier/model.ts'
import { writtenExamples } from './examples.ts'
import { fitWeights } from './fit.ts'
import { fitScorer } from './fit-scorer.ts'
import type { Source } from './labels.ts'
import { judgedIn } from './verdicts.ts'

/** The penalties that did best on teams that were left out. */
const DECISION_RIDGE = 10
const TITLE_RIDGE = 5

/** The scorers see the statements that the roles make, so the roles are fitted first. `rows` spells their weights. */
export function fitModel(sources: readonly Source[]): { model: Model; rows: string[]; report: string } {
  const labelled = sources.flatMap((source) => source.labelled)
  const rows = fitWeights([...writtenExamples(), ...labelled])
  const roles = weightsOf(rows)
  const judged = sources.map((source) => judgedIn(source, roles))
  const decisions = judged.flatMap((each) => each.decisions)
  const titles = judged.flatMap((each) => each.titles)
  const lost = sources.flatMap(({ labels }) => labels).length - labelled.length
  return {
    model: { roles, decisions: fitScorer(decisions, DECISION_RIDGE), titles: fitScorer(titles, TITLE_RIDGE) },
    rows,
    report:
      `Fitted the roles to ${labelled.length} sentences, and the scorers to ${decisions.length} statements and ` +
      `${titles.length} titles. ${lost} labels of roles matched no sentence.`,
  }
}
