import type { Snapshot } from '../../memory/snapshot.ts'
import { readIntents } from '../read.ts'
import { countedStages, outlineOf, positionInWords, reasonOf, who } from '../state/describe.ts'
import { type StageState, stampOf } from '../state/events.ts'
import { concernsOf, evidenceOf, latestRuns } from '../state/evidence.ts'
import { foldIntent, type Intent, lastMoveOf, type Step } from '../state/intent.ts'
import { journalOf } from '../state/journal.ts'
import { openQuestionsOf } from '../state/questions.ts'

/** How a workflow went through its gates, for a reviewer. It follows from the events, so every clone tells the same. */

function concernsAt(intent: Intent, slug: string, { event }: Step): string[] {
  const then = foldIntent(intent.id, intent.graph, intent.events.slice(0, intent.events.indexOf(event)))
  const { code } = stampOf(event)
  if (!then) return []
  const { checks, openQuestions } = evidenceOf(
    then,
    slug,
    code ? { fingerprint: code, commit: event.commit } : undefined,
  )
  // A question that has been answered since is no concern of a reviewer's.
  const stillOpen = openQuestionsOf(intent).map(({ id }) => id)
  return concernsOf({ checks, openQuestions: openQuestions.filter(({ id }) => stillOpen.includes(id)) })
}

const PAST_THE_WORK: StageState[] = ['awaiting-approval', 'completed', 'skipped']

function gatesOf(intent: Intent) {
  return countedStages(intent)
    .filter(({ gate }) => gate)
    .map(({ slug, state, stale }) => {
      const own = intent.steps.filter(({ move }) => 'stage' in move && move.stage === slug)
      const last = PAST_THE_WORK.includes(state) ? own.at(-1) : undefined
      const type = last?.move.type
      const decision = type === 'stage.approved' || type === 'stage.skipped' ? last : undefined
      return {
        stage: slug,
        state,
        stale,
        /** Who approved or skipped it. */
        decidedBy: decision ? who(decision.event) : null,
        decidedAt: decision?.event.time ?? null,
        skipReason: (decision && reasonOf(decision.move)) ?? null,
        rejections: own.flatMap(({ event, move }) =>
          move.type === 'stage.rejected' ? { by: who(event), time: event.time, feedback: move.feedback } : [],
        ),
        /** What spoke against the work when it was approved, or put up for approval. */
        concerns: last && (type === 'stage.approved' || type === 'stage.done') ? concernsAt(intent, slug, last) : [],
      }
    })
}

export const gateRecordOf = (intent: Intent) => ({
  gates: gatesOf(intent),
  /** The last run of each. */
  checks: [...latestRuns(intent).values()].map((run) => {
    const { name, command, exitCode, stage = null } = run.data
    return { name, command, passed: exitCode === 0, exitCode, stage, by: who(run), time: run.time }
  }),
  overrides: journalOf(intent).overrides.map((event) => {
    const { stage, checks, reason } = event.data
    return { stage, checks, reason, by: who(event), time: event.time }
  }),
  openQuestions: openQuestionsOf(intent),
})

export type GateRecord = ReturnType<typeof gateRecordOf>

export const lastRunsOf = ({ checks }: GateRecord): string[] =>
  checks.map(
    ({ name, command, passed, exitCode }) =>
      `${name}: \`${command}\` ${passed ? 'passed' : `failed with exit code ${exitCode}`}`,
  )

/** A sentence for each override, and for each concern that an approval passed over. */
export const exceptionsOf = ({ gates, overrides }: GateRecord): string[] => [
  ...overrides.map(({ by, checks, stage, reason }) => `${by} overrode ${checks.join(', ')} at ${stage}: ${reason}`),
  ...gates.flatMap(({ stage, decidedBy, concerns }) =>
    decidedBy ? concerns.map((concern) => `When ${decidedBy} approved ${stage}: ${concern}`) : [],
  ),
]

export const workflowRecordOf = (intent: Intent) => ({
  ...outlineOf(intent),
  position: positionInWords(intent),
  author: intent.first.event.author,
  startedAt: intent.first.event.time,
  movedAt: lastMoveOf(intent).time,
  ...gateRecordOf(intent),
})

/** The workflows in which something was recorded on this branch, the one that moved last first. */
export const workflowsOfBranch = (memory: Snapshot, branch: string) =>
  readIntents(memory)
    .filter(({ events }) => events.some((event) => event.branch === branch))
    .map(workflowRecordOf)

export type BranchWorkflow = ReturnType<typeof workflowsOfBranch>[number]
