import { type ItemFilter, parseItemFilter } from '../../knowledge/items.ts'
import type { Arguments } from './command.ts'

/** The values of `--section` and `--branch`, checked. */
export const itemFilterOf = (args: Arguments): ItemFilter =>
  parseItemFilter({ section: args.text('section'), branch: args.text('branch') })
