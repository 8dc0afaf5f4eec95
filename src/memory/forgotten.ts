import type { Snapshot } from './snapshot.ts'
import { readTable } from './table.ts'

/** The ids that have a tombstone, cached. An index holds a record for as long as any file on the branch does. */
export const forgottenIds = (memory: Snapshot): Set<string> =>
  new Set(readTable(memory, { name: 'forgotten-1', rowsOf: () => [...memory.forgotten()] }))
