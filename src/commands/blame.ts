import { repoOfTyped, requireRepo } from '../git/repo.ts'
import { blameFile, describeBlame } from '../review/blame.ts'
import { traceRange } from '../review/trace.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'
import { paint } from './shell/terminal.ts'

export const blame: Action = async ({ operands: [typed = ''] }) => {
  const found = await blameFile(await openClone(repoOfTyped(process.cwd(), typed)), process.cwd(), typed)
  return { json: found, text: describeBlame(found, (id) => paint('yellow', id)), page: true }
}

export const trace: Action = async ({ operands: [range = ''] }) => {
  const records = await traceRange(await openClone(requireRepo(process.cwd())), range)
  return { json: records, text: records.map((record) => JSON.stringify(record)).join('\n') }
}
