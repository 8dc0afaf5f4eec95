import { dayOf } from '../../memory/paths.ts'
import { guidanceOf, hasArtifact } from '../../workflow/guidance.ts'
import { recordPath } from '../../workflow/paths.ts'
import { positionInWords, titleOf, warningsOf, who } from '../../workflow/state/describe.ts'
import { type Intent, lastMoveOf } from '../../workflow/state/intent.ts'
import { markOf } from '../../workflow/state/progress.ts'
import { openQuestionsOf } from '../../workflow/state/questions.ts'
import type { BriefRequest } from './context.ts'
import { type Part, renderListing } from './layout.ts'

/** The position and, after a compaction, the role and instructions too. Nothing if the workflow is over. */
export function workflowParts(intent: Intent, occasion: BriefRequest['occasion']): Part[] {
  const guidance = guidanceOf(intent, [...intent.artifacts.keys()].filter(hasArtifact(intent)))
  if (!guidance) return []
  const { id, progress } = intent
  const move = lastMoveOf(intent)
  const isAwaiting = markOf(progress, progress.current)?.state === 'awaiting-approval'
  const isCompacted = occasion === 'compact'
  const lines = [
    `Stage ${positionInWords(intent)} of ${id}, scope ${progress.scope}`,
    isAwaiting && 'It is not approved: only the user can approve or reject it.',
    `${titleOf(intent)} (last moved by ${who(move)}, ${dayOf(move.time)})`,
    isCompacted && `Lead role: ${guidance.role}`,
    isCompacted && `Instructions: ${guidance.instructions}`,
    guidance.feedback && `Feedback from ${guidance.feedback}`,
    ...openQuestionsOf(intent)
      .slice(-3)
      .map(({ id, text }) => `Open question ${id}: ${text}`),
    `Record folder: ${recordPath(id)}/`,
    ...warningsOf(intent).slice(-2),
  ].filter((line) => typeof line === 'string')
  const listing = {
    heading: '# Workflow position (to carry on: baton flow resume)',
    lines,
    rest: () => '(The rest: baton flow resume)',
  }
  return [{ share: isCompacted ? 60 : 25, render: (budget) => renderListing(listing, budget) }]
}
