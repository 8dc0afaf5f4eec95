import { join } from 'node:path'
import type { Env, Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptAsOption } from '../shared/launch.ts'
import { peek } from '../shared/peek.ts'
import { homeOf } from '../shared/places.ts'
import { contextWithNotice } from '../shared/protocol.ts'

export const copilotHome = (env: Env): string => env.COPILOT_HOME || join(homeOf(env), '.copilot')
export const sessionsFolder = (env: Env): string => join(copilotHome(env), 'session-state')
export const eventsFile = (id: string, env: Env): string => join(sessionsFolder(env), id, 'events.jsonl')

/** Tells apart processes that had one id, as in a container that is restarted. Empty where there is no /proc. */
const startTimeOf = (pid: string): string => peek(`/proc/${pid}/stat`, 1024).split(') ').at(-1)?.split(' ')[19] ?? ''

export const copilotCli: Harness = {
  name: 'copilot-cli',
  label: 'Copilot CLI',
  tested: true,
  briefLimit: 50_000,
  briefOn: { start: 'session-start', compact: 'prompt' },
  hidesClear: true,
  compactionMark: /"type":\s*"session\.compaction_complete"/,

  parsePayload(_event, payload, env) {
    const fields = fieldsOf(payload)
    const sessionId = stringOf(fields.sessionId)
    return {
      sessionId,
      transcript: stringOf(fields.transcriptPath) ?? (sessionId && eventsFile(sessionId, env)),
      cwd: stringOf(fields.cwd),
      source: fields.source === 'resume' ? 'resume' : 'startup',
      reason: stringOf(fields.reason),
    }
  },
  formatOutput(event, output) {
    const additionalContext = contextWithNotice(output)
    return additionalContext && (event === 'session-start' || event === 'prompt')
      ? JSON.stringify({ additionalContext })
      : ''
  },

  shellSession: (env) =>
    env.COPILOT_CLI || env.COPILOT_AGENT_SESSION_ID ? { id: stringOf(env.COPILOT_AGENT_SESSION_ID) } : undefined,
  terminal: ({ COPILOT_LOADER_PID: pid }) => (pid ? `${pid}-${startTimeOf(pid)}` : undefined),
  launch: (prompt, passed) => ({ program: 'copilot', args: promptAsOption('-i', prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
