/** Fits the classifier's weights. The same examples always give the same weights. */
import type { Candidate } from '../../src/distill/offline/candidates.ts'
import { WEIGHT_UNIT } from '../../src/distill/offline/classifier/classify.ts'
import { visitFeatures } from '../../src/distill/offline/classifier/features.ts'
import { ROLES, type Role } from '../../src/distill/offline/classifier/roles.ts'
import { compareText } from '../../src/util/text.ts'

export interface Example {
  candidate: Candidate
  role: Role
  /** The repository that it came from. A written example has none. */
  team?: string
}

const STEPS = 150
const STEP_SIZE = 0.1
/** The penalties on a weight's square and on its size. The second makes most weights zero. */
const RIDGE = 3
const LASSO = 0.05
const LEAST_TEAMS = 3
/** Only one team writes Japanese, so a pair of its characters counts as common by how often it comes. */
const LEAST_UNSPACED = 5
const LEAST_WRITTEN = 2
/** A written example stands for a way of speaking that the sessions seldom have, and must not be outvoted by them. */
const WRITTEN_COUNT = 3

/** Only what several teams say gets a weight, which keeps their names and their subjects out of the weights. */
function commonFeatures(examples: readonly Example[], features: readonly string[][]): string[] {
  const uses = new Map<string, { teams: Set<string>; written: Set<string>; count: number }>()
  for (const [at, { team, candidate }] of examples.entries()) {
    for (const feature of new Set(features[at])) {
      const use = uses.get(feature) ?? { teams: new Set(), written: new Set(), count: 0 }
      if (team) use.teams.add(team)
      else use.written.add(candidate.text)
      use.count++
      uses.set(feature, use)
    }
  }
  return [...uses]
    .filter(
      ([feature, { teams, written, count }]) =>
        teams.size + Math.min(written.size, 1) >= LEAST_TEAMS ||
        written.size >= LEAST_WRITTEN ||
        (/^(?:OPENS |ENDS )?[\u3040-\ud7af]{1,2} ?$/.test(feature) && count >= LEAST_UNSPACED),
    )
    .map(([feature]) => feature)
    .sort(compareText)
}

interface Row {
  /** Where the weights of each of its features start. */
  offsets: number[]
  role: number
  /** How many examples it counts as. */
  count: number
}

/** The gradient of the log loss over all rows. */
function gradientAt(weights: Float64Array, rows: readonly Row[]): Float64Array {
  const gradient = new Float64Array(weights.length)
  const errors = new Float64Array(ROLES.length)
  for (const { offsets, role, count } of rows) {
    let total = 0
    for (let at = 0; at < errors.length; at++) {
      let score = 0
      for (const offset of offsets) score += weights[offset + at] ?? 0
      errors[at] = Math.exp(score)
      total += errors[at] ?? 0
    }
    for (let at = 0; at < errors.length; at++) {
      const error = count * ((errors[at] ?? 0) / total - Number(at === role))
      for (const offset of offsets) gradient[offset + at] = (gradient[offset + at] ?? 0) + error
    }
  }
  return gradient
}

/** Gradient descent over the whole set, with momentum and a step for each weight as in Adam, so nothing is random. */
function descend(rows: readonly Row[], size: number): Float64Array {
  const weights = new Float64Array(size)
  const momenta = new Float64Array(size)
  const scales = new Float64Array(size)
  for (let step = 1; step <= STEPS; step++) {
    const gradient = gradientAt(weights, rows)
    const rate = STEP_SIZE * Math.min(1, 2 - (2 * (step - 1)) / STEPS)
    for (let at = 0; at < size; at++) {
      const weight = weights[at] ?? 0
      const slope = (gradient[at] ?? 0) + RIDGE * weight
      const momentum = 0.8 * (momenta[at] ?? 0) + 0.2 * slope
      const scale = 0.95 * (scales[at] ?? 0) + 0.05 * slope ** 2
      const stride = rate / (Math.sqrt(scale / (1 - 0.95 ** step)) + 0.1)
      const moved = weight - stride * momentum
      weights[at] = Math.sign(moved) * Math.max(Math.abs(moved) - stride * LASSO, 0)
      momenta[at] = momentum
      scales[at] = scale
    }
  }
  return weights
}

function letterOf(weight: number): string {
  const units = Math.min(Math.round(Math.abs(weight) / WEIGHT_UNIT), 26)
  return units === 0 ? '.' : String.fromCharCode((weight > 0 ? 96 : 64) + units)
}

function featuresOf(candidate: Candidate): string[] {
  const features: string[] = []
  visitFeatures(candidate, (first, second) => features.push(`${first} ${second}`))
  return features
}

/** The rows of weights.json. */
export function fitWeights(examples: readonly Example[]): string[] {
  const features = examples.map(({ candidate }) => featuresOf(candidate))
  const offsets = new Map(commonFeatures(examples, features).map((feature, at) => [feature, at * ROLES.length]))
  const rows = examples.map(({ role, team }, at) => ({
    offsets: (features[at] ?? []).flatMap((feature) => offsets.get(feature) ?? []),
    role: ROLES.indexOf(role),
    count: team ? 1 : WRITTEN_COUNT,
  }))
  const fitted = descend(rows, offsets.size * ROLES.length)
  const spelled = [...offsets].map(([feature, offset]) => {
    return [feature, [...fitted.subarray(offset, offset + ROLES.length)].map(letterOf).join('')] as const
  })
  // A feature with no weight over one unit is not worth its line.
  return spelled.filter(([, row]) => /[^.aA]/.test(row)).map(([feature, row]) => `${row} ${feature}`)
}
