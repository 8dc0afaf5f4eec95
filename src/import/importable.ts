import type { Draft } from '../memory/draft.ts'
import type { Actor } from '../memory/event.ts'
import type { Description } from '../memory/message.ts'

/** How many records of one kind a source has. */
export interface Tally {
  record: 'memory line' | 'diary entry' | 'session' | 'workflow' | 'audit event' | 'artifact'
  added: number
  /** Those that the memory has already, or had until someone removed them. */
  known: number
}

/** One tool's files, read and ready to store. */
export interface Importable {
  kind: 'memory-folder' | 'ctxloom' | 'ai-dlc'
  path: string
  /** Adds what is new to the draft. It runs again after a race, and for a dry run on a draft that is thrown away. */
  draft(draft: Draft, actor: Actor): Description & { tallies: Tally[]; remark?: string }
}

export const tally = (record: Tally['record'], added: number, total = added): Tally => ({
  record,
  added,
  known: total - added,
})
