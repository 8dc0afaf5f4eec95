import { contributionPath, type Stage, stageFolder } from './graph/graph.ts'
import { recordPath } from './paths.ts'
import { manualStages, who } from './state/describe.ts'
import { ARTIFACT_SAVED, SENSOR_RAN } from './state/events.ts'
import { currentStage, type Intent, type Step } from './state/intent.ts'
import { markOf, statusOf } from './state/progress.ts'
import { checklistRow } from './state/state-file.ts'

/** The part of a stage's guidance that follows from the intent and its files alone, so that a hook can afford it. */

export type HasFile = (path: string) => boolean

/** The ids of an empty file, under SHA-1 and SHA-256. */
const EMPTY_BLOBS = [
  'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391',
  '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
]

export const hasArtifact =
  ({ artifacts }: Intent): HasFile =>
  (path) =>
    artifacts.has(path) && !EMPTY_BLOBS.includes(artifacts.get(path) ?? '')

export const missingContributors = (stage: Stage, has: HasFile): string[] =>
  stage.ensemble ? stage.contributors.filter((role) => !has(contributionPath(stage, role))) : []

export const missingOutputs = (stage: Stage, has: HasFile): string[] =>
  stage.outputs.filter(({ path, optional }) => !optional && !has(path)).map(({ path }) => path)

function roleOf({ graph }: Intent, stage: Stage): string {
  const duty = graph.roles.find(({ name }) => name === stage.lead)?.duty
  return duty ? `${stage.lead}. ${duty}` : stage.lead
}

function workLeft(
  id: string,
  stage: Stage,
  has: HasFile,
  hasDraft: boolean,
  beforeTheGate: readonly string[],
): string[] {
  const finish = `When the work is done, run \`baton flow done\`${stage.gate ? ', then ask the user to approve or reject' : ''}`
  const writing = missingOutputs(stage, has).map((path) => `Write ${recordPath(id, path)}`)
  if (!stage.ensemble) return [...writing, ...beforeTheGate, finish]
  return [
    ...(hasDraft ? [] : [`Write the lead's draft in ${recordPath(id, stageFolder(stage))}/`]),
    ...missingContributors(stage, has).map(
      (role) =>
        `Have ${role} review the draft, apart from the others, in ${recordPath(id, contributionPath(stage, role))}`,
    ),
    'Hold the interview: ask the user about the open points and the disagreements',
    'Do the integration: as the lead, fold the contributions and the answers into the outputs',
    ...writing,
    ...beforeTheGate,
    finish,
  ]
}

const AWAITING =
  'Nothing is approved yet. Show the user the work, any check that has not passed and any open question. Wait for their answer, then run `baton flow approve` or `baton flow reject --feedback TEXT`'

/** The last rejection stands until the stage is approved, also through a redo and while the revision waits. */
function feedbackOn(intent: Intent, stage: Stage): string | undefined {
  const isVerdict = ({ move }: Step) =>
    (move.type === 'stage.rejected' || move.type === 'stage.approved') && move.stage === stage.slug
  const { event, move } = intent.steps.findLast(isVerdict) ?? {}
  return event && move?.type === 'stage.rejected' ? `${who(event)}: ${move.feedback}` : undefined
}

/** Whoever takes over, or reviews the change, has to find the code. */
function whereTheCodeIs({ first, steps, events }: Intent): string | undefined {
  const base = first.event.commit?.slice(0, 12)
  if (!base || steps.length === 1) return undefined
  // An approval may come from any branch, so it does not show where the work is.
  const { branch } =
    events.findLast(({ type }) => ['stage.done', ARTIFACT_SAVED, SENSOR_RAN].includes(type)) ?? first.event
  return `The work began at commit ${base}${branch ? `, and was last recorded on the branch ${branch}` : ''}.`
}

/** `files` are the non-empty files of the record folder. Undefined when there is no stage to work on. */
export function guidanceOf(intent: Intent, files: readonly string[], beforeTheGate: readonly string[] = []) {
  const stage = currentStage(intent)
  if (!stage || statusOf(intent.progress) !== 'running') return undefined
  const { id, progress } = intent
  const has: HasFile = (path) => files.includes(path)
  const own = files.filter((path) => path.startsWith(`${stageFolder(stage)}/`)).sort()
  const drafts = own.filter((path) => !path.startsWith(`${stageFolder(stage)}/contributions/`))
  // Contributions that are in are pointed to as a folder, so that only those who are missing get named.
  const contributions = own.length > drafts.length ? [`${stageFolder(stage)}/contributions/`] : []
  const inputs = stage.inputs.map(({ path }) => path).filter(has)
  // An input whose stage is outside the scope was never going to be written.
  const expectedInputs = stage.inputs.filter((input) => !input.optional && markOf(progress, input.stage)?.planned)
  const feedback = feedbackOn(intent, stage)
  const isAwaiting = markOf(progress, stage.slug)?.state === 'awaiting-approval'
  const work = [
    ...(feedback ? ['Revise the work to meet the feedback'] : []),
    ...workLeft(id, stage, has, drafts.length > 0, beforeTheGate),
  ]
  return {
    lead: stage.lead,
    role: roleOf(intent, stage),
    viewpoints: stage.ensemble ? [] : stage.contributors,
    instructions: stage.instructions,
    feedback,
    code: whereTheCodeIs(intent),
    read: [...inputs, ...drafts, ...contributions].map((path) => recordPath(id, path)),
    missingInputs: expectedInputs.filter(({ path }) => !has(path)).map(({ name }) => name),
    outputs: stage.outputs.map(({ path }) => recordPath(id, path)),
    missingContributors: missingContributors(stage, has),
    steps: isAwaiting ? [...beforeTheGate, AWAITING] : work,
  }
}

export type BasicGuidance = NonNullable<ReturnType<typeof guidanceOf>>

export const taskList = (intent: Intent): string[] => manualStages(intent).map(checklistRow)
