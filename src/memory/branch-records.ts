import * as z from 'zod/mini'
import { type AuditEvent, ofType, parseLog } from './event.ts'
import { Identifier, ObjectId } from './fields.ts'
import { derivedId } from './mint.ts'
import { DAY_LOG, isLogPath } from './paths.ts'
import { type Projection, readProjection } from './projection.ts'
import type { Snapshot } from './snapshot.ts'

/** What a branch with linked commits changes as a whole, by which its squash is known once the branch is gone. */

export const BRANCH_RECORDED = 'branch.recorded'

const BranchData = z.object({
  base: ObjectId,
  patch: ObjectId,
  /** A hash of the changed paths, which rules most commits out without a diff. */
  paths: Identifier,
  /** Those that had links, oldest first. */
  commits: z.array(ObjectId),
})
export type BranchData = z.infer<typeof BranchData>

export interface BranchRecord extends BranchData {
  id: string
}

export const pathsHash = (files: readonly string[]): string => derivedId('paths', ...files.toSorted())

export const branchRecordsAmong = (events: readonly AuditEvent[]): BranchRecord[] =>
  ofType(events, BRANCH_RECORDED, BranchData).map(({ id, data }) => ({ id, ...data }))

const BRANCH_ROWS: Projection<BranchRecord> = {
  name: 'branches-1',
  folders: [DAY_LOG],
  rowsOf: (path, text) =>
    isLogPath(path) && text.includes(BRANCH_RECORDED) ? branchRecordsAmong(parseLog(path, text)) : [],
}

export const readBranchRecords = (memory: Snapshot): BranchRecord[] => readProjection(memory, BRANCH_ROWS)
