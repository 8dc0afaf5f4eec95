import { expect, test } from 'vitest'
import { writtenExamples } from '../../scripts/eval/examples.ts'
import { fitWeights } from '../../scripts/eval/fit.ts'
import { scoresOf, verdictOn } from '../../scripts/eval/sections.ts'
import { weightsOf } from '../../src/distill/offline/classifier/classify.ts'
import { SHIPPED_MODEL, standingRuleScore } from '../../src/distill/offline/classifier/shipped.ts'

const GATE = writtenExamples('gate.txt')
const scoresWith = (roles) => scoresOf(GATE.map((example) => verdictOn(example, { ...SHIPPED_MODEL, roles })))

test.each([
  ['Decisions', 0.85, 0.85],
  ['  in the log', 0.9, 0.55],
  ['Instructions', 0.8, 0.8],
  ['Dead ends', 0.8, 0.8],
  ['Next steps', 0.8, 0.8],
  ['Progress', 0.8, 0.8],
  ['Left out', 0.8, 0.8],
])('%s has a precision of %d and a recall of %d on sentences that were not trained on', (row, precision, recall) => {
  const { labelled, given, right } = scoresWith(SHIPPED_MODEL.roles)[row]
  expect(right / given).toBeGreaterThanOrEqual(precision)
  expect(right / labelled).toBeGreaterThanOrEqual(recall)
})

test('no sentence of the gate is a training example', () => {
  const trained = new Set(writtenExamples().map(({ candidate }) => candidate.text))
  expect(GATE.filter(({ candidate }) => trained.has(candidate.text))).toEqual([])
})

test('training gives the same weights each time, and they learn', () => {
  const examples = writtenExamples().filter((_, at) => at % 5 === 0)
  const weights = fitWeights(examples)
  expect(fitWeights(examples)).toEqual(weights)
  expect(scoresWith(weightsOf(weights))['Dead ends'].right).toBeGreaterThan(scoresWith(new Map())['Dead ends'].right)
})

test('a standing rule scores above an errand of the moment', () => {
  expect(standingRuleScore('Looks fine. Always squash before merging.')).toBeGreaterThan(0.5)
  expect(standingRuleScore('Do not push yet, just show me the diff')).toBeLessThan(0.5)
})
