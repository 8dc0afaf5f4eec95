import type { SyncPlan } from '../memory/sync/preview.ts'
import { NOT_SHARING } from '../memory/sync/sync.ts'
import { plural } from '../util/text.ts'

const SHOWN = 20

/** The last few lines, indented. */
function bullets(lines: readonly string[]): string[] {
  const earlier = lines.length > SHOWN ? [`… and ${lines.length - SHOWN} before these (--json lists all)`] : []
  return [...earlier, ...lines.slice(-SHOWN)].map((line) => `  ${line}`)
}

const destinationOf = ({ remote, urls, ref }: SyncPlan): string => `${ref} on ${remote} (${urls.join(', ')})`

function describeOutgoing(plan: SyncPlan): string[] {
  const { outgoing, files, purges } = plan
  if (outgoing.length + files.length === 0) return [`Nothing to push to ${destinationOf(plan)}.`]
  return [
    `To push to ${destinationOf(plan)}, ${plural(outgoing.length, 'commit')}:`,
    ...bullets(outgoing),
    `In ${plural(files.length, 'file')}:`,
    ...bullets(files),
    ...(purges.length > 0 ? [`The push is forced if the history there holds ${purges.join(', ')}, purged here.`] : []),
  ]
}

export function describePlan(plan: SyncPlan): string {
  const { incoming, remote } = plan
  const lines = [
    incoming.length > 0
      ? `To take from ${remote}, ${plural(incoming.length, 'commit')}:`
      : `Nothing to take from ${remote}.`,
    ...bullets(incoming),
    ...(plan.sharing ? describeOutgoing(plan) : [NOT_SHARING]),
    'This was a dry run: nothing was merged or pushed.',
  ]
  return lines.join('\n')
}
