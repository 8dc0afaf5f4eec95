import { randomId } from '../../memory/local.ts'
import { newEvent } from '../../memory/mint.ts'
import { INDEX_LOG } from '../../memory/paths.ts'
import { MEMORY_LINE_ADDED } from '../../memory/recorded.ts'
import { UsageError } from '../../util/errors.ts'
import { commitDecision, type Decision } from '../commit.ts'
import { clippedLine, type Outcome, requiredLine, type WorkflowContext } from '../context.ts'
import { readTeamGuides } from '../guides/load.ts'
import { codeFingerprint } from '../inspect.ts'
import { auditFolder } from '../paths.ts'
import { selectIntent } from '../select.ts'
import { LEARNING_RECORDED, NOTE_ADDED, NOTE_KINDS, QUESTION_ANSWERED, SENSOR_RAN } from '../state/events.ts'
import { isSameCommand } from '../state/evidence.ts'
import type { Intent } from '../state/intent.ts'
import { questionId, questionNamed } from '../state/questions.ts'

/** What is written down during a stage without moving it. */

interface Entry {
  type: string
  data: Record<string, unknown>
  subject: string
  /** Added to MEMORY.md in the same commit. */
  memoryLine?: { id: string; text: string }
}

export async function addEntry(context: WorkflowContext, intent: Intent, { type, data, subject, memoryLine }: Entry) {
  const stage = intent.progress.current
  let id = ''
  const decision: Decision = {
    subject: `stage: ${subject}`,
    write(draft, actor) {
      const event = newEvent(actor, type, { stage, ...data })
      id = event.id
      draft.append(auditFolder(intent.id), event)
      if (memoryLine)
        draft.append(INDEX_LOG, newEvent(actor, MEMORY_LINE_ADDED, { text: memoryLine.text }, memoryLine.id))
    },
  }
  await commitDecision(context, intent.id, () => decision)
  return { id, intent: intent.id, stage: stage ?? null, ...data }
}

export async function addNote(
  context: WorkflowContext,
  typedKind: string | undefined,
  typed: string,
): Promise<Outcome> {
  const kind = NOTE_KINDS.find((known) => known === typedKind)
  if (!kind) throw new UsageError(`A note needs --kind, with one of: ${NOTE_KINDS.join(', ')}.`)
  const text = requiredLine(context, typed, 'The note')
  const entry = { type: NOTE_ADDED, data: { kind, text }, subject: `${kind}: ${text}` }
  const json = await addEntry(context, await selectIntent(context), entry)
  const closing = kind === 'open-question' ? `\nTo close it: baton flow answer ${questionId(json.id)} "ANSWER"` : ''
  return { json, text: `Noted (${kind}): ${text}${closing}` }
}

/** A later answer to the same question takes the place of an earlier one. */
export async function answerQuestion(context: WorkflowContext, question: string, typed: string): Promise<Outcome> {
  const text = requiredLine(context, typed, 'The answer')
  const intent = await selectIntent(context)
  const asked = questionNamed(intent, question)
  const entry = { type: QUESTION_ANSWERED, data: { target: asked.id, text }, subject: `answered: ${text}` }
  const json = await addEntry(context, intent, entry)
  return { json, text: `Closed the question ${questionId(asked.id)}: ${asked.data.text}\nAnswer: ${text}` }
}

export async function addLearning(context: WorkflowContext, typed: string): Promise<Outcome> {
  const text = requiredLine(context, typed, 'The learning')
  const memoryLine = { id: randomId(), text }
  const entry = { type: LEARNING_RECORDED, data: { facts: [memoryLine] }, subject: `learned: ${text}`, memoryLine }
  const json = await addEntry(context, await selectIntent(context), entry)
  return { json, text: `Recorded, and added to MEMORY.md: ${text}` }
}

/** The command that the team has declared under this name, for the current stage or else for any. */
function declaredCommand({ clone }: WorkflowContext, { graph, progress }: Intent, name: string): string | undefined {
  const team = readTeamGuides(clone, graph)
  const checks = [team.get(progress.current ?? ''), ...team.values()].flatMap((guide) => guide?.requiredChecks ?? [])
  return checks.find((check) => check.name === name && check.command)?.command
}

/**
 * `run` runs the command and gives its exit code. Its output is never seen here, so none can be stored.
 * With no command, the one that the team declared runs, at the top of the work tree.
 */
export async function runSensor(
  context: WorkflowContext,
  sensor: { name: string; command: readonly string[] },
  run: (command: readonly string[], folder?: string) => number,
): Promise<Outcome & { exitCode: number }> {
  const { repo } = context.clone
  const name = requiredLine(context, sensor.name, "The check's name")
  const intent = await selectIntent(context)
  const isGiven = sensor.command.join('').trim() !== ''
  const declared = declaredCommand(context, intent, name)
  if (!isGiven && !declared)
    throw new UsageError('Give the command after --.', { hint: 'For example: baton flow check tests -- npm test' })
  const words = isGiven ? sensor.command : [declared ?? '']
  const command = clippedLine(context, words.join(' '))

  const started = performance.now()
  const exitCode = run(words, isGiven ? undefined : repo.root)
  const durationMs = Math.round(performance.now() - started)
  // The fingerprint is taken afterwards, so that a check that writes files does not outdate itself.
  const data = { name, command, exitCode, durationMs, code: codeFingerprint(repo) }
  const verdict = exitCode === 0 ? 'passed' : `failed with exit code ${exitCode}`
  const json = await addEntry(context, intent, { type: SENSOR_RAN, data, subject: `check ${name} ${verdict}` })
  const isOther = declared !== undefined && !isSameCommand(declared, command)
  const caveat = isOther
    ? ` The team requires another command under that name, which this runs: baton flow check ${name}`
    : ''
  return { json: { ...json, passed: exitCode === 0 }, text: `The check ${name} ${verdict}.${caveat}`, exitCode }
}
