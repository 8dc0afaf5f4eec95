import * as z from 'zod/mini'
import { type AuditEvent, ofType, parseLog, readEvents } from './event.ts'
import { Identifier, ObjectId } from './fields.ts'
import { type FileLines, fileLinesSchema } from './links.ts'
import { derivedId } from './mint.ts'
import { DAY_LOG, dayLog, isLogPath } from './paths.ts'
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
  /** The lines of that whole change that each session wrote. The `id` is its name, so that they are forgotten with it. */
  lines: z.optional(z.array(z.object({ id: Identifier, files: z.array(fileLinesSchema()) }))),
})
export type BranchData = z.infer<typeof BranchData>

/** Without its lines, which only a squash needs. */
export interface BranchRecord extends Omit<BranchData, 'lines'> {
  id: string
  time: string
}

export const pathsHash = (files: readonly string[]): string => derivedId('paths', ...files.toSorted())

const branchRecordsAmong = (events: readonly AuditEvent[]): BranchRecord[] =>
  ofType(events, BRANCH_RECORDED, BranchData).map(({ id, time, data: { lines: _, ...data } }) => ({
    id,
    time,
    ...data,
  }))

const BRANCH_ROWS: Projection<BranchRecord> = {
  name: 'branches-2',
  folders: [DAY_LOG],
  rowsOf: (path, text) =>
    isLogPath(path) && text.includes(BRANCH_RECORDED) ? branchRecordsAmong(parseLog(path, text)) : [],
}

export const readBranchRecords = (memory: Snapshot): BranchRecord[] => readProjection(memory, BRANCH_ROWS)

/** The lines of the branch's whole change that the session wrote, if the record has them. */
export function linesOfBranch(memory: Snapshot, { id, time }: BranchRecord, session: string): FileLines[] | undefined {
  const events = readEvents(memory, dayLog(time)).filter((event) => event.id === id)
  return ofType(events, BRANCH_RECORDED, BranchData)[0]?.data.lines?.find((own) => own.id === session)?.files
}
