import type { Snapshot } from '../memory/snapshot.ts'
import { readTable } from '../memory/table.ts'

/** The ids that have a tombstone, cached. An index holds a record for as long as any file on the branch does. */
export const forgottenIds = (memory: Snapshot): Set<string> =>
  new Set(readTable(memory, { name: 'forgotten-1', rowsOf: () => [...memory.forgotten()] }))
