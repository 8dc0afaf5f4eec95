import { setTimeout as sleep } from 'node:timers/promises'
import { type Answer, describeTrouble } from '../capture/model/ask-model.ts'
import { refine } from '../capture/model/refine.ts'
import type { Repo } from '../git/repo.ts'
import { workTreeAt } from '../git/repo.ts'
import { localPath } from '../memory/local.ts'
import { dayOf } from '../memory/paths.ts'
import { sessionName } from '../memory/session-name.ts'
import { clearDue, type Due, dueSessions } from '../sessions/model-due.ts'
import { endProblems, logOnce, logProblem } from '../sessions/problems.ts'
import { explain } from '../util/errors.ts'
import { tryLock } from '../util/lock.ts'
import { openClone } from './open-clone.ts'

/** A model that is down would otherwise cost a timeout for every session that waits. */
const FAILURES_TO_STOP = 2
const RENEW_MS = 60_000
const LOCK_POLL_MS = 200

/** Returns what went wrong with it, if anything. */
async function attempt(repo: Repo, due: Due): Promise<Answer['trouble']> {
  const clone = await openClone(workTreeAt(repo, due.root))
  const { trouble } = await refine(clone, due).catch(
    (error): Answer => ({ trouble: { kind: 'failure', clause: explain(error) } }),
  )
  // A session stays due only after the daily cap, since that alone lifts with time.
  if (trouble?.kind !== 'daily cap') clearDue(repo, due)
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
      const log = trouble.kind === 'failure' ? logProblem : logOnce
      log(repo, 'model', trouble.clause)
      if (trouble.kind === 'daily cap') break
      if (trouble.kind === 'failure') failures++
    } finally {
      clearInterval(renewal)
      lock.release()
    }
  }
  if (tried.size > 0 && problems.length === 0) endProblems(repo, 'model')
  return problems
}
