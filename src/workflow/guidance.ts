import { listed, paragraphs } from '../util/text.ts'
import { contributionPath, type Stage, stageFolder } from './graph/graph.ts'
import { recordPath } from './paths.ts'
import { manualStages, who } from './state/describe.ts'
import { currentStage, type Intent, stepsOfStage } from './state/intent.ts'
import { markOf, statusOf } from './state/progress.ts'
import { checklistRow } from './state/state-file.ts'

/** What an agent needs in order to carry on with the current stage. It goes by the files that exist. */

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

function workLeft(id: string, stage: Stage, has: HasFile, hasDraft: boolean): string[] {
  const finish = `Run \`baton flow done\`${stage.gate ? ', then ask the user to approve or reject' : ''}`
  const writing = missingOutputs(stage, has).map((path) => `Write ${recordPath(id, path)}`)
  if (!stage.ensemble) return [...writing, finish]
  return [
    ...(hasDraft ? [] : [`Write the lead's draft in ${recordPath(id, stageFolder(stage))}/`]),
    ...missingContributors(stage, has).map(
      (role) =>
        `Have ${role} review the draft, apart from the others, in ${recordPath(id, contributionPath(stage, role))}`,
    ),
    'Hold the interview: ask the user about the open points and the disagreements',
    'Do the integration: as the lead, fold the contributions and the answers into the outputs',
    ...writing,
    finish,
  ]
}

const AWAITING =
  'Nothing is approved yet. Show the user the outputs and wait for their answer, then run `baton flow approve` or `baton flow reject --feedback TEXT`'

function feedbackOn(intent: Intent, stage: Stage): string | undefined {
  if (markOf(intent.progress, stage.slug)?.state !== 'revising') return undefined
  const { event, move } = stepsOfStage(intent, stage.slug).findLast((step) => step.move.type === 'stage.rejected') ?? {}
  return event && move?.type === 'stage.rejected' ? `${who(event)}: ${move.feedback}` : undefined
}

/** `files` are the non-empty files of the record folder. Undefined when there is no stage to work on. */
export function guidanceOf(intent: Intent, files: readonly string[]) {
  const stage = currentStage(intent)
  if (!stage || statusOf(intent.progress) !== 'running') return undefined
  const { id, progress } = intent
  const has: HasFile = (path) => files.includes(path)
  const own = files.filter((path) => path.startsWith(`${stageFolder(stage)}/`)).sort()
  const drafts = own.filter((path) => !path.startsWith(`${stageFolder(stage)}/contributions/`))
  // Contributions that are in are pointed to as a folder, so that only those who are missing get named.
  const contributions = own.length > drafts.length ? [`${stageFolder(stage)}/contributions/`] : []
  const inputs = stage.inputs.map(({ path }) => path).filter(has)
  const feedback = feedbackOn(intent, stage)
  const isAwaiting = markOf(progress, stage.slug)?.state === 'awaiting-approval'
  const work = [
    ...(feedback ? ['Revise the outputs to meet the feedback'] : []),
    ...workLeft(id, stage, has, drafts.length > 0),
  ]
  return {
    lead: stage.lead,
    role: roleOf(intent, stage),
    viewpoints: stage.ensemble ? [] : stage.contributors,
    instructions: stage.instructions,
    feedback,
    read: [...inputs, ...drafts, ...contributions].map((path) => recordPath(id, path)),
    missingInputs: stage.inputs.filter(({ path, optional }) => !optional && !has(path)).map(({ name }) => name),
    outputs: stage.outputs.map(({ path }) => recordPath(id, path)),
    missingContributors: missingContributors(stage, has),
    steps: isAwaiting ? [AWAITING] : work,
  }
}

export type Guidance = NonNullable<ReturnType<typeof guidanceOf>>

export function guidanceText(guidance: Guidance): string {
  const { role, viewpoints, instructions, feedback, read, missingInputs, steps } = guidance
  return paragraphs(
    `Lead role: ${role}${viewpoints.length > 0 ? `\nAlso think as: ${viewpoints.join(', ')}.` : ''}`,
    `Instructions: ${instructions}`,
    feedback && `Feedback from ${feedback}`,
    listed('Artifacts to read:', read),
    missingInputs.length > 0 && `Inputs that nobody wrote, so ask or work without: ${missingInputs.join(', ')}.`,
    ['Left to do in this stage:', ...steps.map((step, at) => `${at + 1}. ${step}`)].join('\n'),
  )
}

export const taskList = (intent: Intent): string[] => manualStages(intent).map(checklistRow)
