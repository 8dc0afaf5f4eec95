import { wakeModel } from '../../capture/model/wake.ts'
import type { Clone } from '../../memory/clone.ts'
import { readMemory } from '../../memory/intake.ts'
import { dayOf } from '../../memory/paths.ts'
import { quotedRecords } from '../../memory/quote.ts'
import { notFetched } from '../../memory/sync/state.ts'
import { upTo } from '../../recall/cut-short.ts'
import { describeAsItStands } from '../../recall/describe.ts'
import { DEFAULT_LIST_LIMIT, listSessions } from '../../recall/list.ts'
import { previousSession, recoverSession } from '../../recall/recover.ts'
import { showRecord } from '../../recall/show.ts'
import type { Filter } from '../../sessions/filter.ts'
import { parseFilter } from '../../sessions/filter.ts'
import { knownSessions, pickSession } from '../../sessions/known.ts'
import { UserError } from '../../util/errors.ts'
import { addWarning } from '../../util/warnings.ts'
import { captureNow, describeCapture } from '../../worker/capture-now.ts'
import { type Call, FILTERS, flag, optionalText, type Tool, text, tool } from '../tool.ts'

const SESSION_ID = "A session's name or id, or the start of either"

export async function sessionListing({ clone, session }: Call, filter: Filter, limit?: number): Promise<string> {
  const memory = await readMemory(clone)
  const { rows, isCut } = await upTo(limit ?? DEFAULT_LIST_LIMIT, (most) => listSessions(clone, memory, filter, most))
  if (rows.length === 0) return notFetched(clone) ?? 'No sessions found.'
  const lines = rows.map(({ name, id, author, agent, branch, startedAt, status, title }) => {
    const labels = [`id ${id}`, author, agent, branch && `on ${branch}`, dayOf(startedAt), status]
    return `- ${name} (${[...labels, name === session?.name && 'this session'].filter(Boolean).join(', ')}): ${title}`
  })
  return `${quotedRecords(lines.join('\n'))}\n\nNewest first.${isCut ? ' There are more: raise the limit.' : ''} Read one with load_session.`
}

/** Resolves to a session's name here, because capturing also accepts a file's path, which a tool must not open. */
const nameOf = async (clone: Clone, typed: string) =>
  pickSession(await knownSessions(clone, await readMemory(clone)), typed).name

export const SESSION_TOOLS: Tool[] = [
  tool({
    name: 'recover_session',
    description:
      "Bring back the user's last session with real content, as after a clear or a restart: its goal, next steps, decisions and dead ends.",
    input: { session_id: optionalText(`${SESSION_ID}, to recover that one instead`) },
    reads: true,
    async run({ session_id }, { clone, session }) {
      if (session_id) return (await showRecord(clone, session_id)).text
      const memory = await readMemory(clone)
      return describeAsItStands(clone, memory, await recoverSession(clone, memory, session))
    },
  }),
  tool({
    name: 'get_previous_session',
    description: 'The session just before this one, whatever it holds.',
    input: { session_id: optionalText("This session's name or id, if you know it") },
    reads: true,
    async run({ session_id }, { clone, session }) {
      const memory = await readMemory(clone)
      const current = session_id ? pickSession(await knownSessions(clone, memory), session_id) : session
      return describeAsItStands(clone, memory, await previousSession(clone, memory, current))
    },
  }),
  tool({
    name: 'list_sessions',
    description: "List this repository's sessions, from every agent and teammate, newest first. 20 by default.",
    input: FILTERS,
    reads: true,
    run: (input, call) => sessionListing(call, parseFilter(input), input.limit),
  }),
  tool({
    name: 'load_session',
    description: "Read one session's summary or its conversation, or one day's log.",
    input: {
      session_id: text(`${SESSION_ID}. Or today, yesterday or a date`),
      conversation: flag('What was said, turn by turn. The transcript must be on this machine'),
      ids: flag('End each item in its id, to correct or retire it'),
    },
    reads: true,
    run: async ({ session_id, ...options }, { clone }) => (await showRecord(clone, session_id, options)).text,
  }),
  tool({
    name: 'compact_session',
    description: 'Distil a session and store it in git now, and return its summary. It does not shorten your context.',
    input: { session_id: optionalText(`${SESSION_ID}. By default, this session`) },
    async run({ session_id }, { clone, session }) {
      const targets = session_id ? [await nameOf(clone, session_id)] : []
      const report = await captureNow(clone, { targets, current: session })
      wakeModel(clone.repo)
      const [captured] = report.sessions
      if (!captured && report.errors.length > 0) throw new UserError(report.errors.join('\n'))
      for (const error of report.errors) addWarning(error)
      const isStored = captured?.outcome === 'stored' || captured?.outcome === 'unchanged'
      const summary = isStored ? (await showRecord(clone, captured.name)).text : []
      // The title is stored text, so it is shown only inside the quoted summary.
      const untitled = report.sessions.map((each) => ({ ...each, title: '' }))
      return [describeCapture({ ...report, sessions: untitled }).trimEnd(), summary].flat().join('\n\n')
    },
  }),
]
