import { ofType } from '../../memory/event.ts'
import {
  Answer,
  GATE_OVERRIDDEN,
  HISTORY_IMPORTED,
  ImportedEntry,
  LEARNING_RECORDED,
  Learning,
  NOTE_ADDED,
  Note,
  Override,
  QUESTION_ANSWERED,
  SENSOR_RAN,
  SensorRun,
} from './events.ts'
import type { Intent } from './intent.ts'

/** The events of an intent that move nothing, by kind and in order. */
export const journalOf = ({ events }: Pick<Intent, 'events'>) => ({
  notes: ofType(events, NOTE_ADDED, Note),
  answers: ofType(events, QUESTION_ANSWERED, Answer),
  overrides: ofType(events, GATE_OVERRIDDEN, Override),
  sensors: ofType(events, SENSOR_RAN, SensorRun),
  learnings: ofType(events, LEARNING_RECORDED, Learning).flatMap((event) =>
    event.data.facts.map(({ text }) => ({ ...event, data: { stage: event.data.stage, text } })),
  ),
  imported: ofType(events, HISTORY_IMPORTED, ImportedEntry),
})
