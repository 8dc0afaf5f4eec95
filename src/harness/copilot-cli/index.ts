import type { Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptAsOption } from '../shared/launch.ts'
import { peek } from '../shared/peek.ts'
import { CONTEXT_EVENTS, contextWithNotice } from '../shared/protocol.ts'
import { filesOfTool } from '../shared/touched.ts'
import { AGENT, eventsFile } from './names.ts'

/** Tells apart processes that had one id, as in a container that is restarted. Empty where there is no /proc. */
const startTimeOf = (pid: string): string => peek(`/proc/${pid}/stat`, 1024).split(') ').at(-1)?.split(' ')[19] ?? ''

export const copilotCli: Harness = {
  name: AGENT,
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
      prompt: stringOf(fields.prompt),
      files: fields.toolArgs === undefined ? undefined : filesOfTool(fields.toolArgs),
    }
  },
  formatOutput(event, output) {
    const additionalContext = contextWithNotice(output)
    return additionalContext && event in CONTEXT_EVENTS ? JSON.stringify({ additionalContext }) : ''
  },

  shellVariables: { marks: ['COPILOT_CLI'], ids: ['COPILOT_AGENT_SESSION_ID'] },
  terminal: ({ COPILOT_LOADER_PID: pid }) => (pid ? `${pid}-${startTimeOf(pid)}` : undefined),
  launch: (prompt, passed) => ({ program: 'copilot', args: promptAsOption('-i', prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
