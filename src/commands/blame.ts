import { requireRepo } from '../git/repo.ts'
import { blameFile, describeBlame } from '../review/blame.ts'
import { traceRange } from '../review/trace.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { paint } from './shell/terminal.ts'

// A line's history is in the repository that holds its file, which may be a submodule of the session's project.
const cloneHere = () => openClone(requireRepo(process.cwd()))

export const blame: Action = async ({ operands: [typed = ''] }) => {
  const found = await blameFile(await cloneHere(), process.cwd(), typed)
  return { json: found, text: describeBlame(found, (id) => paint('yellow', id)), page: true }
}

export const trace: Action = async ({ operands: [range = ''] }) => {
  const records = await traceRange(await cloneHere(), range)
  return { json: records, text: records.map((record) => JSON.stringify(record)).join('\n') }
}
