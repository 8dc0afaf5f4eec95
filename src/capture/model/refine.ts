import { setTimeout as sleep } from 'node:timers/promises'
import type { Notebook } from '../../distill/model/notebook.ts'
import type { Repo } from '../../git/repo.ts'
import { workTreeAt } from '../../git/repo.ts'
import { readChecked, writeChecked } from '../../memory/cache.ts'
import type { Clone } from '../../memory/clone.ts'
import { readTombstones } from '../../memory/forget/tombstone.ts'
import { takeIn } from '../../memory/intake.ts'
import { localPath } from '../../memory/local.ts'
import { dayOf } from '../../memory/paths.ts'
import { sessionName } from '../../memory/session-name.ts'
import { type Due, dueSessions, NOTEBOOK, strikeOffDue } from '../../sessions/model-due.ts'
import { isPrivate } from '../../sessions/private.ts'
import { logProblem, readProblems } from '../../sessions/problems.ts'
import { sessionStatePath } from '../../sessions/session-ref.ts'
import { findSource } from '../../sessions/sources.ts'
import { summarise } from '../../sessions/summarise.ts'
import { explain } from '../../util/errors.ts'
import { tryLock } from '../../util/lock.ts'
import { openClone } from '../../worker/open-clone.ts'
import { storeSession } from '../capture.ts'
import { type Answer, askModel, describeTrouble } from './ask-model.ts'
import { ledgerAt, todaysLedger } from './usage.ts'

/** Gives sessions that are already stored their model's summary. It holds neither the worker's lock nor the writer's. */

/** A model that is down would otherwise cost a timeout for every session that waits. */
const FAILURES_TO_STOP = 2
const RENEW_MS = 60_000
const LOCK_POLL_MS = 200

/** A model might put what was forgotten in other words, which no tombstone would match. */
async function hasForgotten(clone: Clone, name: string): Promise<boolean> {
  const tombstones = readTombstones(await takeIn(clone, { readOnly: true }))
  return tombstones.some(({ id, session }) => id === name || session === name)
}

async function refine(clone: Clone, due: Due): Promise<Answer> {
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
  // Saved notes may be older than a redaction pattern.
  const redacted = { title: redact(title), items: items.map((item) => ({ ...item, text: redact(item.text) })) }
  await storeSession(clone, {
    ...distilled,
    session: { ...distilled.session, ...redacted, distiller, modelRead: reach },
  })
  return answer
}

/** Returns what went wrong with it, if anything. */
async function attempt(repo: Repo, due: Due): Promise<Answer['trouble']> {
  const clone = await openClone(workTreeAt(repo, due.root))
  const { trouble } = await refine(clone, due).catch(
    (error): Answer => ({ trouble: { kind: 'failure', clause: explain(error) } }),
  )
  // The daily cap is the one obstacle that time removes.
  if (trouble?.kind !== 'daily cap') strikeOffDue(repo, due)
  const what =
    trouble?.kind === 'daily cap'
      ? `the sessions of ${dayOf(new Date().toISOString())}`
      : sessionName(due.agent, due.id)
  return trouble && { ...trouble, clause: describeTrouble(clone.config, what, trouble.clause) }
}

/**
 * Tries each due session once, and returns the problems, which it has also logged.
 * With no `wait` it leaves them to a run that is under way.
 */
export async function refineDue(repo: Repo, { wait = false } = {}): Promise<string[]> {
  const tried = new Set<string>()
  const problems: string[] = []
  let failures = 0
  const next = () => (failures < FAILURES_TO_STOP ? dueSessions(repo).find(({ mark }) => !tried.has(mark)) : undefined)

  for (let due = next(); due; due = next()) {
    const lock = tryLock(localPath(repo, 'model.lock'))
    if (!lock && !wait) break
    if (!lock) {
      await sleep(LOCK_POLL_MS)
      continue
    }
    const renewal = setInterval(lock.renew, RENEW_MS)
    try {
      tried.add(due.mark)
      const trouble = await attempt(repo, due)
      if (!trouble) continue
      problems.push(trouble.clause)
      const isNews = trouble.kind === 'failure' || !readProblems(repo).some(({ message }) => message === trouble.clause)
      if (isNews) logProblem(repo, 'model', trouble.clause)
      if (trouble.kind === 'daily cap') break
      if (trouble.kind === 'failure') failures++
    } finally {
      clearInterval(renewal)
      lock.release()
    }
  }
  return problems
}
