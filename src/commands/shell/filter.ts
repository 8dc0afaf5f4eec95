import { harnessNamed } from '../../harness/registry.ts'
import { type Filter, parseSince } from '../../sessions/recall/filter.ts'
import type { Arguments } from './arguments.ts'

/** The values of the options in `FILTERS`, checked. */
export function filterOf(args: Arguments): Filter {
  const since = args.text('since')
  const agent = args.text('agent')
  return { since: since && parseSince(since), author: args.text('author'), agent: agent && harnessNamed(agent).name }
}
