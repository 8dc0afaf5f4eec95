import * as z from 'zod/mini'
import type { AuditEvent } from '../../memory/event.ts'
import { Identifier, Line, ObjectId } from '../../memory/fields.ts'

/** The events of an intent's audit trail, in format 1. */

const STAGE_STATES = ['pending', 'active', 'awaiting-approval', 'revising', 'completed', 'skipped'] as const
export type StageState = (typeof STAGE_STATES)[number]

const StageMark = z.object({ slug: Identifier, state: z.enum(STAGE_STATES), planned: z.boolean(), stale: z.boolean() })
export type StageMark = z.infer<typeof StageMark>

const Closure = z.enum(['ended', 'abandoned'])

/** Where a workflow stands. It has a mark for every stage of its graph, in order. */
const Progress = z.object({
  scope: Identifier,
  stages: z.array(StageMark),
  /** Missing when nothing is left to do. */
  current: z.optional(Identifier),
  closed: z.optional(Closure),
})
export type Progress = z.infer<typeof Progress>

const move = <Type extends string, Shape extends z.core.$ZodLooseShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape })
const stage = Identifier

/** A transition. Its event has the type, and the rest as data, with `after`: the last one that its writer applied. */
export const Move = z.discriminatedUnion('type', [
  /** An intent that was imported brings its progress along. */
  move('intent.started', { description: Line, scope: Identifier, progress: z.optional(Progress) }),
  move('intent.rescoped', { scope: Identifier }),
  move('intent.restored', { progress: Progress, moment: Line }),
  move('intent.closed', { as: Closure, reason: z.optional(Line) }),
  move('stage.started', { stage }),
  /** Opens the gate, or completes a stage that has none. */
  move('stage.done', { stage }),
  move('stage.approved', { stage }),
  move('stage.rejected', { stage, feedback: Line }),
  move('stage.skipped', { stage, reason: Line }),
  move('stage.redone', { stage }),
  move('stage.jumped', { stage, scope: z.optional(Identifier), reason: z.optional(Line) }),
])
export type Move = z.infer<typeof Move>

const Count = z.int().check(z.gte(0))

/** What a transition records beside its move. Earlier releases neither write nor read it. */
const Stamp = z.object({
  /** The fingerprint of the code that went through a gate. */
  code: z.optional(ObjectId),
  /** What the session had reported by then. */
  tokens: z.optional(z.object({ input: Count, output: Count, cacheRead: Count, cacheWrite: Count })),
})
export type Stamp = z.infer<typeof Stamp>

export const stampOf = ({ data }: AuditEvent): Stamp => Stamp.safeParse(data).data ?? {}

export const ARTIFACT_SAVED = 'artifact.saved'
export const ArtifactChange = z.object({
  path: z.string(),
  /** Missing when the file was removed. */
  blob: z.optional(ObjectId),
  replaces: z.optional(ObjectId),
  /** The transition that made this change, with which it wins or loses. */
  partOf: z.optional(Identifier),
})
export type ArtifactChange = z.infer<typeof ArtifactChange>

export const NOTE_KINDS = ['interpretation', 'deviation', 'tradeoff', 'open-question'] as const

const during = { stage: z.optional(Identifier) }

export const NOTE_ADDED = 'note.added'
export const Note = z.object({ ...during, kind: z.enum(NOTE_KINDS), text: Line })

// Earlier releases take any `stage.*` or `intent.*` event for a transition, so a new type needs another prefix.

export const QUESTION_ANSWERED = 'question.answered'
/** The target is the id of the note that asked. */
export const Answer = z.object({ ...during, target: Identifier, text: Line })

export const GATE_OVERRIDDEN = 'gate.overridden'
export const Override = z.object({ stage, checks: z.array(Line), reason: Line, code: z.optional(ObjectId) })

export const SENSOR_RAN = 'sensor.ran'
export const SensorRun = z.object({
  ...during,
  name: Line,
  command: Line,
  exitCode: z.int(),
  durationMs: z.number(),
  /** The fingerprint of the code that it ran on. */
  code: z.optional(ObjectId),
})
export type SensorRun = z.infer<typeof SensorRun>

export const LEARNING_RECORDED = 'learning.recorded'
/** A copy of the memory line, in the shape that forgetting that line also removes. */
export const Learning = z.object({ ...during, facts: z.array(z.object({ id: Identifier, text: Line })) })

/** Something that another tool recorded. It is told in the replay and moves nothing. */
export const HISTORY_IMPORTED = 'history.imported'
export const ImportedEntry = z.object({ ...during, kind: Line, text: Line })
