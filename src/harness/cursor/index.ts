import type { Harness } from '../harness.ts'
import { fieldsOf, listOf, stringOf } from '../shared/fields.ts'
import { promptLast } from '../shared/launch.ts'
import { nativePath } from '../shared/places.ts'
import { CONTEXT_EVENTS, commonInput, contextWithNotice } from '../shared/protocol.ts'
import { AGENT, slugOf, transcriptIn, transcriptsFolder } from './names.ts'

export const cursor: Harness = {
  name: AGENT,
  label: 'Cursor',
  tested: false,
  // No limit is documented.
  briefLimit: 10_000,
  // No hook that follows a compaction can add context.
  briefOn: { start: 'session-start' },

  parsePayload(_event, payload, env) {
    const fields = fieldsOf(payload)
    const input = commonInput(fields)
    const sessionId = stringOf(fields.conversation_id) ?? input.sessionId
    const root = stringOf(listOf(fields.workspace_roots)[0]) ?? input.cwd
    const cwd = root && nativePath(root)
    const found = sessionId && cwd && transcriptIn(transcriptsFolder(slugOf(cwd), env), sessionId)
    return { ...input, sessionId, cwd, transcript: input.transcript ? nativePath(input.transcript) : found }
  },
  formatOutput(event, output) {
    const text = contextWithNotice(output)
    if (!text || !(event in CONTEXT_EVENTS)) return ''
    return JSON.stringify({ continue: event === 'prompt' || undefined, additional_context: text })
  },

  shellVariables: { marks: ['CURSOR_AGENT'], ids: ['CURSOR_CONVERSATION_ID'] },
  launch: (prompt, passed) => ({ program: 'agent', args: promptLast(prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
