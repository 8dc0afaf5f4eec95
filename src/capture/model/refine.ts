import { withText } from '../../conversation/summary.ts'
import type { Notebook } from '../../distill/model/notebook.ts'
import { readChecked, writeChecked } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import { readTombstones } from '../../memory/forget/tombstone.ts'
import { readMemory } from '../../memory/intake.ts'
import { sessionName } from '../../memory/session-name.ts'
import { withAutomation } from '../../sessions/errand.ts'
import { type Due, NOTEBOOK } from '../../sessions/model-due.ts'
import { isPrivate } from '../../sessions/private.ts'
import { sessionStatePath } from '../../sessions/session-ref.ts'
import { findSource } from '../../sessions/sources.ts'
import { summarise } from '../../sessions/summarise.ts'
import { storeSession } from '../capture.ts'
import { type Answer, askModel } from './ask-model.ts'
import { ledgerAt, todaysLedger } from './usage.ts'

/** Gives sessions that are already stored their model's summary. It holds neither the worker's lock nor the writer's. */

/** A session with a forgotten item is not sent again: a model could restore the item in words that no tombstone matches. */
async function hasForgotten(clone: Clone, name: string): Promise<boolean> {
  const tombstones = readTombstones(await readMemory(clone, { readOnly: true }))
  return tombstones.some(({ id, session }) => id === name || session === name)
}

export async function refine(clone: Clone, due: Due): Promise<Answer> {
  const { repo, config, redact } = clone
  const name = sessionName(due.agent, due.id)
  const isWithdrawn = () => isPrivate(repo, due)
  const source = await findSource(repo, due, due.path)
  if (config['llm.compaction.llm'] === 'none' || !source || isWithdrawn() || (await hasForgotten(clone, name)))
    return {}

  const distilled = await summarise(clone, source)
  const notebookPath = sessionStatePath(repo, source, NOTEBOOK)
  const answer = await askModel(config, {
    turns: distilled.conversation.turns,
    offline: distilled.session,
    roots: distilled.roots,
    ledgers: { session: ledgerAt(sessionStatePath(repo, source, 'model-usage.jsonl')), day: todaysLedger(repo) },
    notebook: readChecked<Notebook>(notebookPath),
    keep: (notebook) => writeChecked(notebookPath, notebook),
    redact,
    isWithdrawn,
  })
  if (!answer.improved || (await hasForgotten(clone, name))) return isWithdrawn() ? {} : answer
  const { title, items, distiller, reach } = answer.improved
  // The model's saved notes may be older than a redaction pattern, so the result is redacted again.
  const redacted = { title: redact(title), items: items.map((item) => withText(item, redact(item.text))) }
  await storeSession(clone, {
    ...distilled,
    session: withAutomation({ ...distilled.session, ...redacted, distiller, modelRead: reach }, distilled.conversation),
  })
  return answer
}
