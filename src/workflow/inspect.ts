import type { Repo } from '../git/repo.ts'
import { workFingerprint } from '../git/work/fingerprint.ts'
import { readHead } from '../git/work-tree.ts'
import { isBy } from '../memory/person.ts'
import { messageOf, UserError } from '../util/errors.ts'
import { addWarning } from '../util/warnings.ts'
import { clippedLine, type WorkflowContext } from './context.ts'
import type { Stage } from './graph/graph.ts'
import type { Guide } from './guides/parse.ts'
import { OUTCOMES_FILE } from './paths.ts'
import { stampOf } from './state/events.ts'
import { type CodeState, concernsOf, type Evidence, evidenceOf, latestRuns } from './state/evidence.ts'
import type { Intent } from './state/intent.ts'

/** Sets a workflow's evidence against the code in the work tree. */

/** Undefined, with a warning, while the work tree cannot be read, as in a merge with conflicts. */
export function codeFingerprint(repo: Repo): string | undefined {
  try {
    return workFingerprint(repo, [OUTCOMES_FILE])
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    addWarning(`The checks cannot be tied to the code: ${messageOf(error)}`)
    return undefined
  }
}

/** A teammate who decides from another branch judges the code that was put up, not their own. */
function codeToJudge({ clone }: WorkflowContext, { head: { event, move } }: Intent, stage: Stage): CodeState {
  const { commit, branch } = readHead(clone.repo)
  const isPutUp = move.type === 'stage.done' && move.stage === stage.slug
  const { code } = stampOf(event)
  return isPutUp && code && event.branch !== branch && !isBy(event, clone.person)
    ? { fingerprint: code, commit: event.commit }
    : { fingerprint: codeFingerprint(clone.repo), commit }
}

export interface Inspection {
  evidence: Evidence
  concerns: string[]
  /** The fingerprint of the code. It is taken only when there is a check to compare it with. */
  code?: string
}

export function inspectStage(context: WorkflowContext, intent: Intent, stage: Stage, guide: Guide): Inspection {
  // A run's command was stored redacted and on one line, so the required one is compared in that form.
  const required = guide.requiredChecks.map(({ name, command }) => ({
    name,
    command: command && clippedLine(context, command),
  }))
  const hasChecks = required.length > 0 || latestRuns(intent).size > 0
  const code = hasChecks ? codeToJudge(context, intent, stage) : undefined
  const evidence = evidenceOf(intent, stage.slug, code, required)
  const unchecked = guide.expectsCheck && !hasChecks ? ['No check has been run.'] : []
  return { evidence, concerns: [...unchecked, ...concernsOf(evidence)], code: code?.fingerprint }
}
