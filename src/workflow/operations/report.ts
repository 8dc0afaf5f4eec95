import type { Snapshot } from '../../memory/snapshot.ts'
import { addWarning } from '../../util/warnings.ts'
import type { Outcome, WorkflowContext } from '../context.ts'
import { OUTCOMES_FILE } from '../paths.ts'
import { readIntents } from '../read.ts'
import { costText } from '../reports/cost.ts'
import { hasEditedOutcomes, outcomesDocument, writeOutcomes } from '../reports/outcomes.ts'
import { replayOf } from '../reports/replay.ts'
import { summaryOf } from '../reports/summary.ts'
import { findIntent } from '../select.ts'
import type { Intent } from '../state/intent.ts'

/** Reports write no event and move no ref. */

const NOTHING_YET = 'There is no session data yet. Begin a workflow with: baton flow start "DESCRIPTION"'

/** A clone with no intent of its own reports on the one that moved last. */
async function report(
  context: WorkflowContext,
  make: (intent: Intent, memory: Snapshot) => Outcome | Promise<Outcome>,
) {
  const { memory, intent } = await findIntent(context)
  const [chosen, ...others] = intent ? [intent] : readIntents(memory)
  if (!chosen) return { json: { intent: null, message: NOTHING_YET }, text: NOTHING_YET }
  if (others.length > 0)
    addWarning(`This is ${chosen.id}, which moved last. For another, name one from \`baton flow list\`.`)
  return make(chosen, memory)
}

export const reportSummary = (context: WorkflowContext): Promise<Outcome> =>
  report(context, (intent, memory) => {
    const summary = summaryOf(intent, memory)
    return { json: summary, text: costText(summary) }
  })

export const reportReplay = (context: WorkflowContext): Promise<Outcome> => report(context, replayOf)

/** Before an edited file is replaced `objection` is asked, and whatever it returns ends the operation instead. */
export const reportOutcomes = (
  context: WorkflowContext,
  objection: (preview: Outcome<object>) => Promise<Outcome | undefined>,
): Promise<Outcome> =>
  report(context, async (intent, memory) => {
    const { repo } = context.clone
    const json = { intent: intent.id, path: OUTCOMES_FILE, written: false }
    const text = `${OUTCOMES_FILE} has been edited, or is not Baton's. Writing it again replaces all that it holds.`
    const refusal = hasEditedOutcomes(repo) && (await objection({ json, text }))
    if (refusal) return refusal
    writeOutcomes(repo, outcomesDocument(memory, intent))
    return { json: { ...json, written: true }, text: `Wrote ${OUTCOMES_FILE} for ${intent.id}.` }
  })
