import { openClone } from '../sessions/open-clone.ts'
import { showRecord } from '../sessions/recall/show.ts'
import type { Action } from './shell/command.ts'

export const show: Action = async (args) => ({
  ...(await showRecord(await openClone(), args.operands[0] ?? '', args.flag('conversation'))),
  page: true,
})
