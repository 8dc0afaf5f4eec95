import { explain, UserError } from '../../util/errors.ts'
import { oneLine, paragraphs } from '../../util/text.ts'
import type { Outcome, Recollection, WorkflowContext } from '../context.ts'
import { guidanceOf, hasArtifact } from '../guidance.ts'
import { type Guidance, guidanceText } from '../guidance-text.ts'
import { guideOf, readTeamGuides, type TeamGuides } from '../guides/load.ts'
import type { Guide } from '../guides/parse.ts'
import { inspectStage } from '../inspect.ts'
import { recordPath } from '../paths.ts'
import { positionInWords } from '../state/describe.ts'
import { blockingChecks, type Evidence } from '../state/evidence.ts'
import { currentStage, type Intent } from '../state/intent.ts'
import { markOf, statusOf } from '../state/progress.ts'
import { answeredQuestions } from '../state/questions.ts'
import { type StatusJson, statusJson, warningsText } from './status.ts'

export type Arrival = Outcome<StatusJson & { guidance: Guidance | null }>

const MAX_ANSWERS = 8
const ASK_OPEN_QUESTIONS = 'Put each open question to the user, and close it with `baton flow answer ID "ANSWER"`'

/** The move is already made, so a fault in the team's file is a warning here. It keeps the gate shut. */
function teamGuidesOrFault({ clone }: WorkflowContext, { graph }: Intent): { team: TeamGuides; faults: string[] } {
  try {
    return { team: readTeamGuides(clone, graph), faults: [] }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return { team: new Map(), faults: [`No gate opens until this is mended. ${oneLine(explain(error))}`] }
  }
}

function checksToRun({ requiredChecks, expectsCheck }: Guide, evidence: Evidence): string[] {
  const required = blockingChecks(evidence).map(({ name }) => {
    const command = requiredChecks.find((check) => check.name === name)?.command
    return command
      ? `Get \`baton flow check ${name}\` to pass, which the team requires. It runs: ${oneLine(command)}`
      : `Get \`baton flow check ${name} -- COMMAND\` to pass, which the team requires`
  })
  if (!expectsCheck) return required
  if (evidence.checks.length === 0) return ['Run the tests on record: `baton flow check tests -- COMMAND`']
  const again = evidence.checks.filter(({ required, state }) => !required && state !== 'passed')
  return [
    ...required,
    ...again.map(({ name }) => `Run the check ${name} again: \`baton flow check ${name} -- COMMAND\``),
  ]
}

/** `files` are the non-empty files of the record folder. There is no guidance when there is no stage to work on. */
export async function guidanceFor(context: WorkflowContext, intent: Intent, files: readonly string[]) {
  const stage = currentStage(intent)
  if (!stage || statusOf(intent.progress) !== 'running') return { guidance: null, faults: [] }
  const { team, faults } = teamGuidesOrFault(context, intent)
  const guide = guideOf(stage, team)
  const { evidence } = inspectStage(context, intent, stage, guide)
  const asking = evidence.openQuestions.length > 0 ? [ASK_OPEN_QUESTIONS] : []
  const basic = guidanceOf(intent, files, [...asking, ...checksToRun(guide, evidence)])
  const isAwaiting = markOf(intent.progress, stage.slug)?.state === 'awaiting-approval'
  const templates = stage.outputs.flatMap(({ name, path, optional }) => {
    const text = guide.templates.get(name)
    return text && !isAwaiting && !files.includes(path) ? { path: recordPath(intent.id, path), optional, text } : []
  })
  const answered: Recollection = { heading: 'Answered questions', lines: answeredQuestions(intent).slice(-MAX_ANSWERS) }
  const guidance: Guidance | undefined = basic && {
    ...basic,
    questions: isAwaiting ? [] : guide.questions,
    doneWhen: guide.done,
    templates,
    ...evidence,
    recalled: [answered, ...((await context.recall?.(context.clone, intent, stage)) ?? [])].filter(
      ({ lines }) => lines.length > 0,
    ),
  }
  return { guidance: guidance ?? null, faults }
}

/** What a move did, where it led and what to do there. */
export async function arrival(
  context: WorkflowContext,
  intent: Intent,
  said: string,
  warnings: readonly string[] = [],
): Promise<Arrival> {
  const files = [...intent.artifacts.keys()].filter(hasArtifact(intent))
  const { guidance, faults } = await guidanceFor(context, intent, files)
  const json = { ...statusJson(intent, [...warnings, ...faults]), guidance }
  const next = guidance
    ? paragraphs(`Current stage: ${positionInWords(intent)}.`, guidanceText(guidance, json.warnings))
    : `The workflow is ${statusOf(intent.progress)}. For a handover document, run: baton flow outcomes`
  return { json, text: paragraphs(said, warningsText(json.warnings), next) }
}
