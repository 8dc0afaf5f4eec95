import type { Config } from '../config/resolve.ts'
import type { Draft, Writer } from './draft.ts'
import type { Tombstone } from './forget/tombstone.ts'
import type { NoteMarks } from './notes/marks.ts'
import type { Snapshot } from './snapshot.ts'

/** Brings derived files up to date with the records that changed. The result may depend only on the draft's files. */
export type Renderer = (draft: Draft, changedPaths: readonly string[]) => void | Promise<void>

/** A repository, with how it is set up and who is using it. */
export interface Clone extends Writer {
  config: Config
  /** Renders `intents/`. It is handed in because the memory knows nothing of workflows. */
  renderIntents: Renderer
  /** Handed in likewise, because the memory does not judge whether a decision holds. */
  noteMarks(memory: Snapshot): Promise<NoteMarks>
  /** Removes the copies of purged records that the layers above keep on this machine. */
  dropLocalCopies(purged: readonly Tombstone[]): Promise<void>
  /** Ends the reports of earlier failures to reach the remote. */
  noteExchanged(hasPushed: boolean): void
}
