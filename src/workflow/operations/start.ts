import { randomId } from '../../memory/local.ts'
import { actorOf } from '../../memory/mint.ts'
import { commitChange } from '../../memory/write.ts'
import { UsageError } from '../../util/errors.ts'
import { clip, paragraphs, plural } from '../../util/text.ts'
import { chooseIntent } from '../active.ts'
import { appendMove } from '../commit.ts'
import { clippedLine, type Outcome, type WorkflowContext } from '../context.ts'
import { checkOut } from '../folder/check-out.ts'
import { IntentFolder } from '../folder/folder.ts'
import type { Graph } from '../graph/graph.ts'
import { currentGraph } from '../graph/load.ts'
import { assertOneTarget, hasTarget, matchingScopes, QUICK_SCOPE, scopeNamed, targetStage } from '../graph/lookup.ts'
import { readTeamGuides } from '../guides/load.ts'
import { graphPath, recordPath } from '../paths.ts'
import { requireIntent } from '../read.ts'
import { describeMove } from '../state/describe.ts'
import { type JumpRequest, jumpText, planJump } from '../state/jump-plan.ts'
import { begin } from '../state/progress.ts'
import { type Arrival, arrival } from './arrival.ts'

export interface StartRequest extends JumpRequest {
  description: string
}

/** An operation that asks first: what it would do, and the doing of exactly that. */
export interface Proposal extends Outcome<object> {
  carryOut(): Promise<Arrival>
}

const SLUG_LENGTH = 24

/** `YYMMDD-slug-<random>`. The random part keeps apart two intents with one description on one day. */
export function newIntentId(description: string, time: string, suffix = randomId(8)): string {
  const words = description
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['intent']
  const slug = words.join('-').slice(0, SLUG_LENGTH).replace(/-$/, '')
  return `${time.slice(2, 10).replaceAll('-', '')}-${slug}-${suffix}`
}

/** The quick scope has stages of its own, so it is no choice for work that is to begin at another. */
function rulesOutQuick(graph: Graph, request: StartRequest): boolean {
  const quick = graph.scopes.find(({ name }) => name === QUICK_SCOPE)
  if (!quick || !hasTarget(request)) return false
  const everyStage = { name: QUICK_SCOPE, stages: graph.stages.map(({ slug }) => slug) }
  return !quick.stages.includes(targetStage(graph, request, everyStage).slug)
}

function chooseScope(graph: Graph, request: StartRequest): { name: string; why: string } {
  if (request.scope !== undefined) return { name: scopeNamed(graph, request.scope).name, why: 'as given' }
  const suits = (name: string) => name !== QUICK_SCOPE || !rulesOutQuick(graph, request)
  const [best, ...others] = matchingScopes(graph, request.description).filter(({ scope }) => suits(scope))
  if (!best) return { name: graph.defaultScope, why: 'the default, since no keyword matched' }
  const also = others.length > 0 ? `; it could also be ${others.map(({ scope }) => scope).join(' or ')}` : ''
  return { name: best.scope, why: `detected from "${best.keyword}"${also}` }
}

export function proposeStart(context: WorkflowContext, request: StartRequest): Proposal {
  const { clone, session } = context
  assertOneTarget(request)
  const description = clippedLine(context, request.description)
  if (!description)
    throw new UsageError('Describe the work.', { hint: 'For example: baton flow start "Fix the login"' })
  const source = currentGraph(clone)
  const { graph } = source
  // A fault in the team's guides would keep every gate shut, so it is reported before the work begins.
  readTeamGuides(clone, graph)
  const scope = chooseScope(graph, request)
  const started = { type: 'intent.started', description, scope: scope.name } as const
  const progress = begin(graph, started)
  const jump = hasTarget(request) ? planJump(graph, progress, request, () => false) : undefined
  const cost = jump && jumpText(graph, jump.preview, scope.name)
  const stages = progress.stages
    .filter(({ planned, state }) => planned && state !== 'completed')
    .map(({ slug }) => slug)
  const documents = graph.stages
    .flatMap(({ slug, outputs }) => (stages.includes(slug) ? outputs : []))
    .filter(({ optional }) => !optional)
  const scopes = graph.scopes.map(({ name }) => name)
  const isDetected = request.scope === undefined
  const mayBeSmall = isDetected && scope.name !== QUICK_SCOPE && scopes.includes(QUICK_SCOPE) && !jump

  async function carryOut(): Promise<Arrival> {
    const id = newIntentId(description, new Date().toISOString())
    const folder = new IntentFolder(clone.repo, id)
    folder.assertUsable()
    const actor = actorOf(clone, session)
    const tokens = await session?.tokensSoFar()
    const memory = await commitChange(clone, (draft) => {
      draft.write(graphPath(id), source.text)
      const first = appendMove(draft, id, actor, started, { tokens })
      if (jump) appendMove(draft, id, actor, jump.move, { after: first })
      const details = [`Scope: ${scope.name}`, ...(jump ? [describeMove(jump.move)] : [])]
      return { ...actor, intent: id, subject: `stage: started ${description}`, details }
    })
    chooseIntent(clone.repo, session, id)
    const intent = requireIntent(memory, id)
    checkOut(folder, intent, { rebuild: true })
    const lines = [`Started ${id} with the scope ${scope.name}.`, `Record folder: ${recordPath(id)}/`]
    if (mayBeSmall) lines.push(`If the work is small: baton flow scope ${QUICK_SCOPE}`)
    return arrival(context, intent, lines.join('\n'))
  }

  return {
    json: { description, scope: scope.name, plan: stages, ...jump?.preview },
    text: paragraphs(
      `New workflow: ${clip(description, 200)}\nScope: ${scope.name} (${scope.why}).`,
      `${plural(stages.length, 'stage')} to work: ${stages.join(', ')}. In all, ${plural(documents.length, 'document')} to write.`,
      mayBeSmall && `If the work is small, add: --scope ${QUICK_SCOPE}`,
      isDetected && `For another plan, add --scope: ${scopes.join(', ')}.`,
      cost,
    ),
    carryOut,
  }
}
