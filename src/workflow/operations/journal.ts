import { randomId } from '../../memory/local.ts'
import { newEvent } from '../../memory/mint.ts'
import { INDEX_LOG } from '../../memory/paths.ts'
import { FACT_ADDED } from '../../memory/records.ts'
import { UsageError } from '../../util/errors.ts'
import { commitDecision, type Decision } from '../commit.ts'
import { clippedLine, type FlowContext, type Outcome, requiredLine } from '../context.ts'
import { auditFolder } from '../paths.ts'
import { selectIntent } from '../select.ts'
import { LEARNING_RECORDED, NOTE_ADDED, NOTE_KINDS, SENSOR_RAN } from '../state/events.ts'
import type { Intent } from '../state/intent.ts'

/** What is written down during a stage without moving it. */

interface Entry {
  type: string
  data: Record<string, unknown>
  subject: string
  /** A line for the index of lasting facts. */
  fact?: { id: string; text: string }
}

async function addEntry(context: FlowContext, intent: Intent, { type, data, subject, fact }: Entry): Promise<object> {
  const stage = intent.progress.current
  let id = ''
  const decision: Decision = {
    subject: `stage: ${subject}`,
    write(draft, actor) {
      const event = newEvent(actor, type, { stage, ...data })
      id = event.id
      draft.append(auditFolder(intent.id), event)
      if (fact) draft.append(INDEX_LOG, newEvent(actor, FACT_ADDED, { text: fact.text }, fact.id))
    },
  }
  await commitDecision(context, intent.id, () => decision)
  return { id, intent: intent.id, stage: stage ?? null, ...data }
}

export async function addNote(context: FlowContext, typedKind: string | undefined, typed: string): Promise<Outcome> {
  const kind = NOTE_KINDS.find((known) => known === typedKind)
  if (!kind) throw new UsageError(`A note needs --kind, with one of: ${NOTE_KINDS.join(', ')}.`)
  const text = requiredLine(context, typed, 'The note')
  const entry = { type: NOTE_ADDED, data: { kind, text }, subject: `${kind}: ${text}` }
  return { json: await addEntry(context, await selectIntent(context), entry), text: `Noted (${kind}): ${text}` }
}

export async function addLearning(context: FlowContext, typed: string): Promise<Outcome> {
  const text = requiredLine(context, typed, 'The learning')
  const fact = { id: randomId(), text }
  const entry = { type: LEARNING_RECORDED, data: { facts: [fact] }, subject: `learned: ${text}`, fact }
  const json = await addEntry(context, await selectIntent(context), entry)
  return { json, text: `Recorded, and added to MEMORY.md: ${text}` }
}

/** `run` runs the command and gives its exit code. Its output is never seen here, so none can be stored. */
export async function runSensor(
  context: FlowContext,
  sensor: { name: string; command: readonly string[] },
  run: () => number,
): Promise<Outcome & { exitCode: number }> {
  const name = requiredLine(context, sensor.name, "The sensor's name")
  const command = clippedLine(context, sensor.command.join(' '))
  if (!command)
    throw new UsageError('Give the command after --.', { hint: 'For example: baton flow check tests -- npm test' })
  const intent = await selectIntent(context)

  const started = performance.now()
  const exitCode = run()
  const data = { name, command, exitCode, durationMs: Math.round(performance.now() - started) }
  const verdict = exitCode === 0 ? 'passed' : `failed with exit code ${exitCode}`
  const json = await addEntry(context, intent, { type: SENSOR_RAN, data, subject: `check ${name} ${verdict}` })
  return { json: { ...json, passed: exitCode === 0 }, text: `The check ${name} ${verdict}.`, exitCode }
}
