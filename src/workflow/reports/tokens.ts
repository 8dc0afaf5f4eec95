import type { Usage } from '../../conversation/turn.ts'
import type { SessionHeader } from '../../memory/session-file.ts'
import { groupBy } from '../../util/collections.ts'
import { compareText } from '../../util/text.ts'
import { stampOf } from '../state/events.ts'
import type { Intent } from '../state/intent.ts'
import { markOf, statusOf } from '../state/progress.ts'

/**
 * A workflow's tokens by stage. A session reports only a running total, which each of its moves records.
 * What it used between two such readings goes to the stage that was being worked then. Nothing is estimated.
 */

/** A session's running total at one moment. */
interface Reading {
  time: string
  tokens: Usage
  /** The workflow that it moved. The session's own start and end have none. */
  intent?: string
  startsIntent?: boolean
}

const NONE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }

const combine = (a: Usage, b: Usage, each: (a: number, b: number) => number): Usage => ({
  input: each(a.input, b.input),
  output: each(a.output, b.output),
  cacheRead: each(a.cacheRead, b.cacheRead),
  cacheWrite: each(a.cacheWrite, b.cacheWrite),
})

function totalOf(uses: readonly { tokens: Usage }[]) {
  const sum = uses.reduce((all, { tokens }) => combine(all, tokens, (a, b) => a + b), NONE)
  return { ...sum, total: sum.input + sum.output + sum.cacheRead + sum.cacheWrite }
}
export type TokenCount = ReturnType<typeof totalOf>

function readingsOf(name: string, stored: SessionHeader | undefined, intents: readonly Intent[]): Reading[] {
  const moves = intents
    .flatMap(({ id, events }) =>
      events.flatMap((event): Reading[] => {
        const tokens = event.session === name && stampOf(event).tokens
        return tokens ? [{ time: event.time, tokens, intent: id, startsIntent: event.type === 'intent.started' }] : []
      }),
    )
    .sort((a, b) => compareText(a.time, b.time))
  const began = stored?.startedAt ?? moves[0]?.time
  const end = stored?.tokens && stored.endedAt > (moves.at(-1)?.time ?? '') && stored.tokens
  const later = [...moves, ...(end ? [{ time: stored.endedAt, tokens: end }] : [])]
  return began && later.length > 0 ? [{ time: began, tokens: NONE }, ...later] : []
}

/** One session may serve several workflows. What leads up to a move is that workflow's, unless the move starts it. */
function ownerOf(from: Reading, to: Reading, ifUnmoved: string): string | undefined {
  if (to.startsIntent) return from.intent
  return to.intent ?? from.intent ?? ifUnmoved
}

const END_OF_TIME = '9'

/** The stage between two times. Null if that cannot be told, and undefined if the workflow was not being worked. */
function stageBetween({ steps, first }: Intent, from: string, to: string): string | null | undefined {
  const spans = steps
    .filter(({ event }, at) => event.time <= to && from < (steps[at + 1]?.event.time ?? END_OF_TIME))
    .filter(({ event }) => event.time < to || from === to)
    .map(({ progress }) => ({
      stage: statusOf(progress) === 'running' ? progress.current : undefined,
      isWaiting: markOf(progress, progress.current)?.state === 'awaiting-approval',
    }))
  const worked = new Set(spans.flatMap(({ stage, isWaiting }) => (stage && !isWaiting ? stage : [])))
  const reachesOutside = from < first.event.time || spans.some(({ stage }) => !stage)
  if (worked.size === 0) return reachesOutside ? undefined : spans[0]?.stage
  return worked.size > 1 || reachesOutside ? null : [...worked][0]
}

/** `sessions` has each session that took part, with its stored file if there is one. `intents` includes this one. */
export function tokensOf(
  intent: Intent,
  sessions: ReadonlyMap<string, SessionHeader | undefined>,
  intents: readonly Intent[],
) {
  const readings = [...sessions].map(([name, stored]) => readingsOf(name, stored, intents))
  const uses = readings.flatMap((own) =>
    own.flatMap((to, at) => {
      const from = own[at - 1]
      if (!from || ownerOf(from, to, intent.id) !== intent.id) return []
      const stage = stageBetween(intent, from.time, to.time)
      const tokens = combine(to.tokens, from.tokens, (now, before) => Math.max(0, now - before))
      return stage === undefined ? [] : [{ stage, tokens }]
    }),
  )
  const byStage = groupBy(uses, ({ stage }) => stage)
  return {
    ...totalOf(uses),
    byStage: Object.fromEntries(
      intent.graph.stages.flatMap(({ slug }) => (byStage.has(slug) ? [[slug, totalOf(byStage.get(slug) ?? [])]] : [])),
    ),
    /** Used over several stages, or partly outside the workflow, with no reading in between. */
    unsplit: totalOf(byStage.get(null) ?? []),
    sessions: sessions.size,
    sessionsWithoutCount: readings.filter((own) => own.length === 0).length,
  }
}

export type Tokens = ReturnType<typeof tokensOf>
