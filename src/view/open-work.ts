import { describeReach } from '../handover/describe-open.ts'
import { DEFAULT_OPEN_LIMIT, type OpenBranch, openWork } from '../handover/open.ts'
import type { Clone } from '../memory/clone.ts'
import type { Snapshot } from '../memory/snapshot.ts'
import { plural } from '../util/text.ts'
import type { Front, Line, OpenWork } from './model.ts'

const handoverLine = ({ from, to, message, name }: OpenBranch['handovers'][number]): Line => ({
  text: message ?? name,
  note: `handover from ${from}${to ? ` for ${to}` : ''}: \`baton pickup ${name}\``,
})

function workflowLine(workflow: OpenBranch['workflows'][number]): Line {
  const { description, position, openQuestions, exceptions } = workflow
  const questions = openQuestions > 0 ? [plural(openQuestions, 'open question')] : []
  return { text: description, note: [`workflow at ${position}`, ...questions, ...exceptions].join('; ') }
}

function shownWork(open: OpenBranch): OpenWork {
  const { branch, sessions, people, lastActiveAt, handovers, workflows, nextSteps } = open
  return {
    branch: branch ?? undefined,
    title: sessions[0]?.title ?? '',
    people,
    time: lastActiveAt,
    reach: describeReach(open),
    waiting: [...handovers.map(handoverLine), ...workflows.map(workflowLine)],
    steps: nextSteps.map(({ text, session }) => ({ text, source: session ?? undefined })),
  }
}

/** What `baton open` lists. */
export async function unfinishedWork(clone: Clone, memory: Snapshot): Promise<Pick<Front, 'open' | 'hasMoreOpen'>> {
  const found = await openWork(clone, memory, { limit: DEFAULT_OPEN_LIMIT + 1 })
  return { open: found.slice(0, DEFAULT_OPEN_LIMIT).map(shownWork), hasMoreOpen: found.length > DEFAULT_OPEN_LIMIT }
}
