/** Fits a scorer's weights. The same examples always give the same weights. */
import { compareText } from '../../src/util/text.ts'

export interface Judged {
  features: readonly string[]
  /** How much it has of each. By default, 1. */
  amounts?: readonly number[]
  /** 1 if it is good, 0 if it is not, and between for a doubtful one. */
  worth: number
  team: string
  /** How much it counts in the fit. By default, 1. */
  say?: number
}

const STEPS = 120
const STEP_SIZE = 0.08
/** Only what several teams have gets a weight, which keeps their names and their subjects out of the weights. */
const LEAST_TEAMS = 3
const LEAST_USES = 6
/** A weight smaller than this is not worth its line. */
const LEAST_WEIGHT = 0.05

function commonFeatures(examples: readonly Judged[]): string[] {
  const uses = new Map<string, { teams: Set<string>; count: number }>()
  for (const { features, team } of examples) {
    for (const feature of features) {
      const use = uses.get(feature) ?? { teams: new Set(), count: 0 }
      use.teams.add(team)
      use.count++
      uses.set(feature, use)
    }
  }
  const common = [...uses].filter(([, { teams, count }]) => teams.size >= LEAST_TEAMS && count >= LEAST_USES)
  return common.map(([feature]) => feature).sort(compareText)
}

/** `ridge` is the penalty on a weight's square. The descent is over the whole set, with a step for each weight as in Adam. */
export function fitScorer(examples: readonly Judged[], ridge: number, steps = STEPS): Map<string, number> {
  const places = new Map(commonFeatures(examples).map((feature, at) => [feature, at]))
  const rows = examples.map(({ features, amounts, worth, say = 1 }) => ({
    worth,
    say,
    held: features.flatMap((one, nth) => {
      const at = places.get(one)
      return at === undefined ? [] : { at, amount: amounts?.[nth] ?? 1 }
    }),
  }))
  const weights = new Float64Array(places.size)
  const momenta = new Float64Array(places.size)
  const scales = new Float64Array(places.size)
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight) => ridge * weight)
    for (const { held, worth, say } of rows) {
      let sum = 0
      for (const { at, amount } of held) sum += amount * (weights[at] ?? 0)
      const error = say * (1 / (1 + Math.exp(-sum)) - worth)
      for (const { at, amount } of held) gradient[at] = (gradient[at] ?? 0) + amount * error
    }
    const rate = STEP_SIZE * Math.min(1, 2 - (2 * (step - 1)) / steps)
    gradient.forEach((slope, at) => {
      const momentum = 0.8 * (momenta[at] ?? 0) + 0.2 * slope
      const scale = 0.95 * (scales[at] ?? 0) + 0.05 * slope ** 2
      weights[at] = (weights[at] ?? 0) - (rate * momentum) / (Math.sqrt(scale / (1 - 0.95 ** step)) + 0.1)
      momenta[at] = momentum
      scales[at] = scale
    })
  }
  const fitted = [...places].map(([feature, at]) => [feature, Math.round((weights[at] ?? 0) * 100) / 100] as const)
  return new Map(fitted.filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT))
}
