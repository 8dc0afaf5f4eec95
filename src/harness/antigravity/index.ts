import { existsSync } from 'node:fs'
import type { Harness } from '../harness.ts'
import { fieldsOf, listOf, stringOf } from '../shared/fields.ts'
import { promptAsOption } from '../shared/launch.ts'
import { nativePath } from '../shared/places.ts'
import { contextWithNotice } from '../shared/protocol.ts'
import { AGENT, transcriptOf } from './names.ts'

export const antigravity: Harness = {
  name: AGENT,
  label: 'Antigravity',
  tested: false,
  // No limit is documented, but 23 KB are reported not to arrive.
  briefLimit: 10_000,
  // SessionStart does not fire in every version, and nothing marks a compaction.
  briefOn: { start: 'prompt' },
  keepsBrief: true,

  parsePayload(event, payload, env) {
    const fields = fieldsOf(payload)
    // PreInvocation fires before every model call, and Stop also while work goes on in the background.
    if ((event === 'prompt' && fields.invocationNum) || (event === 'stop' && fields.fullyIdle === false))
      return undefined
    const sessionId = stringOf(fields.conversationId) ?? stringOf(env.ANTIGRAVITY_CONVERSATION_ID)
    const given = stringOf(fields.transcriptPath)
    // transcript.jsonl is a shortened copy.
    const full = given?.replace(/\.jsonl$/, '_full.jsonl')
    const transcript = full && existsSync(full) ? full : given
    const root = stringOf(listOf(fields.workspacePaths)[0])
    return {
      sessionId,
      transcript: transcript ?? (sessionId && transcriptOf(sessionId, env)),
      cwd: root && nativePath(root),
    }
  },
  formatOutput(event, output) {
    const text = contextWithNotice(output)
    // An ephemeral message is not saved. This one is, so it is marked for the reader to leave out.
    const userMessage = `<hook_context>\n${text}\n</hook_context>`
    return event === 'prompt' && text ? JSON.stringify({ injectSteps: [{ userMessage }] }) : ''
  },

  shellVariables: { marks: [], ids: ['ANTIGRAVITY_CONVERSATION_ID'] },
  launch: (prompt, passed) => ({
    program: 'agy',
    // Without the folder it works in a scratch one.
    args: ['--add-dir', process.cwd(), ...promptAsOption('-i', prompt, passed)],
  }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
