import { showRecord } from '../recall/show.ts'
import { openClone } from '../worker/open-clone.ts'
import type { Action } from './shell/command.ts'

export const show: Action = async (args) => ({
  ...(await showRecord(await openClone(), args.operands[0] ?? '', {
    conversation: args.flag('conversation'),
    ids: args.flag('ids'),
  })),
  page: true,
})
