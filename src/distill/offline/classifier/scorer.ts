/** Logistic regression for a question of yes or no. `npm run train` makes the weights. */

/** What each feature adds to the log odds of a yes. */
export type Scorer = ReadonlyMap<string, number>

/** From 0 to 1. */
export function scoreOf(features: readonly string[], scorer: Scorer): number {
  let sum = 0
  for (const feature of features) sum += scorer.get(feature) ?? 0
  return 1 / (1 + Math.exp(-sum))
}

/** A feature for each step that the value reaches, so that neighbouring values share most of their weights. */
export const steps = (name: string, value: number, limits: readonly number[]): string[] =>
  limits.filter((limit) => value >= limit).map((limit) => `${name}>=${limit}`)

/** The names of those that hold. */
export const flags = (conditions: Record<string, boolean>): string[] =>
  Object.keys(conditions).filter((name) => conditions[name])
