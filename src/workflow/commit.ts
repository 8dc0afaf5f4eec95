import type { Clone } from '../memory/clone.ts'
import type { Draft } from '../memory/draft.ts'
import type { Actor } from '../memory/event.ts'
import type { Description } from '../memory/message.ts'
import { actorOf, newEvent } from '../memory/mint.ts'
import { commitChange } from '../memory/write.ts'
import { plural } from '../util/text.ts'
import { keepIntent } from './active.ts'
import type { WorkflowContext } from './context.ts'
import { checkOut } from './folder/check-out.ts'
import { IntentFolder } from './folder/folder.ts'
import { appendChanges, describeChange, saveEdits, withRecordLock } from './folder/save.ts'
import { localEdits } from './folder/scan.ts'
import { auditFolder } from './paths.ts'
import { readIntent, requireIntent } from './read.ts'
import { describeMove, reasonOf } from './state/describe.ts'
import type { ArtifactChange, Move, Stamp } from './state/events.ts'
import type { Intent } from './state/intent.ts'
import { applyMove } from './state/progress.ts'

/** What to add to an intent: a transition, with what it does to the artifacts, or an entry that moves nothing. */
export type Decision =
  | { move: Move; changes?: readonly ArtifactChange[]; code?: string }
  | { subject: string; write(draft: Draft, actor: Actor): void }

/** Returns the id of the event. `after` is the last transition that its writer had seen. */
export function appendMove(
  draft: Draft,
  id: string,
  actor: Actor,
  { type, ...data }: Move,
  more: Stamp & { after?: string },
): string {
  const event = newEvent(actor, type, { ...more, ...data })
  draft.append(auditFolder(id), event)
  return event.id
}

function carryOut(
  draft: Draft,
  intent: Intent,
  actor: Actor,
  decision: Decision,
  tokens: Stamp['tokens'],
): Description {
  if ('write' in decision) {
    decision.write(draft, actor)
    return { subject: decision.subject }
  }
  const { move, changes = [], code } = decision
  const partOf = appendMove(draft, intent.id, actor, move, { after: intent.head.event.id, code, tokens })
  appendChanges(
    draft,
    intent.id,
    actor,
    changes.map((change) => ({ ...change, partOf })),
  )
  const reason = reasonOf(move)
  const details = [...(reason ? [`Why: ${reason}`] : []), ...changes.map(describeChange)]
  return { subject: `stage: ${describeMove(move)}`, details }
}

const describeSaves = (id: string, actor: Actor, saved: readonly ArtifactChange[]): Description => ({
  ...actor,
  intent: id,
  subject: `stage: saved ${plural(saved.length, 'artifact')}`,
  details: saved.map(describeChange),
})

/** Commits what changed in the record folder, if anything did. It leaves the files as they are. */
export function saveIntentFolder(clone: Clone, id: string, actorFor: () => Actor): Promise<void> {
  const folder = new IntentFolder(clone.repo, id)
  return withRecordLock(clone.repo, async () => {
    const ledger = folder.readLedger()
    const edits = localEdits(folder, ledger, clone.redact)
    if (edits.length === 0) return
    const actor = actorFor()
    await commitChange(clone, (draft) => {
      const intent = readIntent(draft, id)
      const saved = intent ? saveEdits(draft, intent, actor, edits, ledger) : []
      return saved.length > 0 ? describeSaves(id, actor, saved) : undefined
    })
    folder.writeLedger(ledger)
  })
}

/**
 * Commits the record folder's edits with what `decide` makes of the intent, then checks the result out.
 * `decide` sees the edits, runs again after a race, and throws to write nothing.
 */
export function commitDecision(
  { clone, session, intent: named }: WorkflowContext,
  id: string,
  decide: (intent: Intent) => Decision | Promise<Decision>,
): Promise<{ before: Intent; after: Intent }> {
  const folder = new IntentFolder(clone.repo, id)
  const actor = actorOf(clone, session)

  async function attempt(): Promise<{ before: Intent; after: Intent }> {
    const ledger = folder.readLedger()
    const edits = localEdits(folder, ledger, clone.redact)
    let before: Intent | undefined
    const memory = await commitChange(clone, async (draft) => {
      const stored = requireIntent(draft, id)
      const saved = saveEdits(draft, stored, actor, edits, ledger)
      const intent = saved.length > 0 ? requireIntent(draft, id) : stored
      const decision = await decide(intent)
      if ('move' in decision) applyMove(intent.graph, intent.progress, decision.move)
      // Edits that the move will replace are committed first, or they would be missing from the history.
      const savesFirst = saved.length > 0 && 'move' in decision && Boolean(decision.changes?.length)
      before = savesFirst ? undefined : intent
      if (savesFirst) return describeSaves(id, actor, saved)
      const tokens = 'move' in decision ? await session?.tokensSoFar() : undefined
      const { subject, details = [] } = carryOut(draft, intent, actor, decision, tokens)
      return { ...actor, intent: id, subject, details: [...details, ...saved.map(describeChange)] }
    })
    folder.prepare()
    folder.writeLedger(ledger)
    if (!before) return attempt()
    const after = requireIntent(memory, id)
    checkOut(folder, after, { rebuild: after.head.event.id !== before.head.event.id })
    return { before, after }
  }

  if (named === undefined) keepIntent(clone.repo, session, id)
  return withRecordLock(clone.repo, attempt)
}
