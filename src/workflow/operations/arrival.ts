import { paragraphs } from '../../util/text.ts'
import type { Outcome } from '../context.ts'
import { type Guidance, guidanceOf, guidanceText, hasArtifact } from '../guidance.ts'
import { positionInWords } from '../state/describe.ts'
import type { Intent } from '../state/intent.ts'
import { statusOf } from '../state/progress.ts'
import { type StatusJson, statusJson, warningsText } from './status.ts'

export type Arrival = Outcome<StatusJson & { guidance: Guidance | null }>

/** What a move did, where it led and what to do there. */
export function arrival(intent: Intent, said: string, warnings: readonly string[] = []): Arrival {
  const guidance = guidanceOf(intent, [...intent.artifacts.keys()].filter(hasArtifact(intent)))
  const json = { ...statusJson(intent, warnings), guidance: guidance ?? null }
  const next = guidance
    ? paragraphs(`Current stage: ${positionInWords(intent)}.`, guidanceText(guidance))
    : `The workflow is ${statusOf(intent.progress)}. For a handover document, run: baton flow outcomes`
  return { json, text: paragraphs(said, warningsText(json.warnings), next) }
}
