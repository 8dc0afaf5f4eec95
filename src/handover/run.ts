import { captureSource } from '../capture/capture.ts'
import { wakeModel } from '../capture/model/wake.ts'
import { readHead } from '../git/work-tree.ts'
import type { Harness } from '../harness/harness.ts'
import { withLoadedContext } from '../harness/shared/launch.ts'
import type { Clone } from '../memory/clone.ts'
import { readMemory } from '../memory/intake.ts'
import { isBy } from '../memory/person.ts'
import type { Session } from '../memory/session-file.ts'
import { chooseSessions } from '../recall/brief/choose-sessions.ts'
import { LOADED_VARIABLE } from '../recall/brief/context.ts'
import { readDigest } from '../recall/brief/digest-cache.ts'
import { earlierSessionsParts } from '../recall/brief/handover-notes.ts'
import { recentlyPickedUp } from '../recall/brief/handover-part.ts'
import { layOut } from '../recall/brief/layout.ts'
import { describeAsItStands } from '../recall/describe.ts'
import { loadSession } from '../recall/load.ts'
import { knownSessions, pickSession } from '../sessions/known.ts'
import { findSources } from '../sessions/sources.ts'
import { isDisabled } from '../sessions/watching.ts'
import { codeOf, explain, UserError } from '../util/errors.ts'
import { paragraphs } from '../util/text.ts'
import { addWarning } from '../util/warnings.ts'
import { drainQueue } from '../worker/worker.ts'
import { runInForeground } from './child.ts'

interface RunRequest {
  harness: Harness
  prompt: string
  session?: string
  passed: readonly string[]
}

const EARLIER_BUDGET = 2000

/** The named session, or else the one that the brief would lead with. `earlier` is from a handover's other sessions. */
async function sessionToLoad(
  clone: Clone,
  typed: string | undefined,
): Promise<{ session?: Session; earlier?: string }> {
  const memory = await readMemory(clone)
  if (typed !== undefined)
    return { session: await loadSession(clone, memory, pickSession(await knownSessions(clone, memory), typed)) }
  const digest = await readDigest(clone, memory)
  const context = { occasion: 'start', clone, memory, digest, head: readHead(clone.repo) } as const
  const handover = recentlyPickedUp(context)
  const { handed, last, teammates } = await chooseSessions(context, handover)
  if (handed) return { session: handed, earlier: layOut(await earlierSessionsParts(context, handover), EARLIER_BUDGET) }
  const session = last ?? teammates[0]
  if (!session || isBy(session, clone.person)) return { session }
  return { session: { ...session, items: session.items.filter(({ section }) => section !== 'Instructions') } }
}

/** Hooks may be missing, unapproved or cut short by the exit, so the transcripts are looked for. */
async function captureSince(clone: Clone, harness: Harness, since: number): Promise<string[]> {
  const captured: string[] = []
  try {
    for (const error of await drainQueue(clone.repo)) addWarning(explain(error))
    for (const source of await findSources(clone.repo, { harnesses: [harness], folders: [clone.repo.root], since })) {
      const { session, outcome } = await captureSource(clone, source, { final: true })
      if (outcome === 'stored' || outcome === 'unchanged') captured.push(session.name)
    }
  } catch (error) {
    addWarning(`The session was not captured, and \`baton capture\` tries again: ${explain(error)}`)
  }
  wakeModel(clone.repo)
  return captured
}

// Some file systems keep times to two seconds.
const FILE_TIME_SLACK_MS = 2000

/** The session goes in the first prompt, which works with no hook. The brief is told to leave it out. */
export async function runAgent(clone: Clone, { harness, prompt, session: typed, passed }: RunRequest) {
  const { session, earlier } = await sessionToLoad(clone, typed)
  const told = session && (await describeAsItStands(clone, await readMemory(clone), session))
  const opening = told ? withLoadedContext(prompt, paragraphs(told, earlier)) : prompt
  const { program, args } = harness.launch(opening || undefined, passed)
  const since = Date.now() - FILE_TIME_SLACK_MS
  const env = { ...process.env, [LOADED_VARIABLE]: session?.name }
  const exitCode = await runInForeground(program, args, env).catch((cause: unknown) => {
    if (codeOf(cause) !== 'ENOENT') throw cause
    throw new UserError(`${harness.label} is not installed: there is no \`${program}\` on the PATH.`, { cause })
  })
  const captured = isDisabled(process.env) ? [] : await captureSince(clone, harness, since)
  return { agent: harness.name, loaded: session?.name ?? null, exitCode, captured }
}
