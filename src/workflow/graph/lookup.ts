import { UsageError, UserError } from '../../util/errors.ts'
import { didYouMean } from '../../util/suggest.ts'
import { compareText, oneLine } from '../../util/text.ts'
import { type Graph, type Scope, type Stage, stageLabel } from './graph.ts'

/** From what someone typed to a part of the graph. */

const normal = (typed: string) => oneLine(typed).toLowerCase().replaceAll(' ', '-')

function unknown(kind: string, typed: string, names: readonly string[], listed = names): UserError {
  const close = /^[\d.]*$/.test(typed) ? undefined : didYouMean(normal(typed), names)
  return new UserError(`There is no ${kind} "${oneLine(typed)}".`, {
    hint: close ?? `Choose one of: ${listed.join(', ')}`,
  })
}

export function scopeNamed(graph: Graph, typed: string): Scope {
  const scope = graph.scopes.find(({ name }) => name === normal(typed))
  if (scope) return scope
  const names = graph.scopes.map(({ name }) => name)
  throw unknown('scope', typed, names)
}

export function stageNamed(graph: Graph, typed: string): Stage {
  const stage = graph.stages.find(({ slug, number }) => [slug, number].includes(normal(typed)))
  if (stage) return stage
  const samePhase = graph.stages.filter(({ number }) => number.split('.')[0] === typed.split('.')[0])
  const slugs = graph.stages.map(({ slug }) => slug)
  throw unknown('stage', typed, slugs, (samePhase.length > 0 ? samePhase : graph.stages).map(stageLabel))
}

function phaseNamed(graph: Graph, typed: string): string {
  const phase = graph.phases.find(({ name, number }) => [name, number].includes(normal(typed)))
  if (phase) return phase.name
  const names = graph.phases.map(({ name }) => name)
  const labels = graph.phases.map(({ name, number }) => `${number} ${name}`)
  throw unknown('phase', typed, names, labels)
}

export interface Target {
  stage?: string
  phase?: string
}

export const hasTarget = ({ stage, phase }: Target): boolean => stage !== undefined || phase !== undefined

export function assertOneTarget({ stage, phase }: Target): void {
  if (stage !== undefined && phase !== undefined) throw new UsageError('Give --stage or --phase, not both.')
}

/** A phase stands for its first stage in the plan. */
export function targetStage(graph: Graph, target: Target, plan: Pick<Scope, 'name' | 'stages'>): Stage {
  assertOneTarget(target)
  if (target.stage !== undefined) return stageNamed(graph, target.stage)
  if (target.phase === undefined) {
    throw new UsageError('Say where to jump, with --stage or --phase.', { hint: 'See the stages: baton flow status' })
  }
  const phase = phaseNamed(graph, target.phase)
  const planned = graph.stages.filter((stage) => stage.phase === phase && plan.stages.includes(stage.slug))
  const first = planned.find(({ automatic }) => !automatic) ?? planned[0]
  if (first) return first
  throw new UserError(`The scope ${plan.name} has no stage in the phase ${phase}.`, {
    hint: 'Change the plan with: baton flow scope SCOPE',
  })
}

const wordsOf = (text: string) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `

export const QUICK_SCOPE = 'quick'

/** "Fix a typo" is small work, and "a small security patch" is still a security patch. */
const YIELD_TO_QUICK = ['bugfix', 'refactor']

/** The scopes whose keywords the description has as whole words, in alphabetical order but for `quick`. */
export function matchingScopes(graph: Graph, description: string): { scope: string; keyword: string }[] {
  const words = wordsOf(description)
  const matching = graph.scopes
    .toSorted((a, b) => Number(a.name === QUICK_SCOPE) - Number(b.name === QUICK_SCOPE) || compareText(a.name, b.name))
    .flatMap(({ name, keywords }) => {
      const keyword = keywords.find((one) => words.includes(wordsOf(one)))
      return keyword === undefined ? [] : [{ scope: name, keyword }]
    })
  const others = matching.filter(({ scope }) => scope !== QUICK_SCOPE)
  const yields = others.every(({ scope }) => YIELD_TO_QUICK.includes(scope))
  return yields ? [...matching.slice(others.length), ...others] : matching
}
