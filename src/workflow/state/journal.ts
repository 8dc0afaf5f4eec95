import { ofType } from '../../memory/event.ts'
import {
  HISTORY_IMPORTED,
  ImportedEntry,
  LEARNING_RECORDED,
  Learning,
  NOTE_ADDED,
  Note,
  SENSOR_RAN,
  SensorRun,
} from './events.ts'
import type { Intent } from './intent.ts'

/** The events of an intent that move nothing, by kind and in order. */
export const journalOf = ({ events }: Intent) => ({
  notes: ofType(events, NOTE_ADDED, Note),
  sensors: ofType(events, SENSOR_RAN, SensorRun),
  learnings: ofType(events, LEARNING_RECORDED, Learning).flatMap((event) =>
    event.data.facts.map(({ text }) => ({ ...event, data: { stage: event.data.stage, text } })),
  ),
  imported: ofType(events, HISTORY_IMPORTED, ImportedEntry),
})
