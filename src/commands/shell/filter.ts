import { type Filter, parseFilter } from '../../sessions/filter.ts'
import type { Arguments } from './command.ts'

/** The values of the options in `FILTERS`, checked. */
export const filterOf = (args: Arguments): Filter =>
  parseFilter({ since: args.text('since'), author: args.text('author'), agent: args.text('agent') })
