import type { Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptLast } from '../shared/launch.ts'
import { commonInput, contextWithNotice } from '../shared/protocol.ts'
import { AGENT, transcriptOf } from './names.ts'

export const kiro: Harness = {
  name: AGENT,
  label: 'Kiro',
  tested: false,
  briefLimit: 3000,
  briefOn: { start: 'session-start', compact: 'prompt' },
  keepsBrief: true,
  compactionMark: /"kind":\s*"summarization"/,

  parsePayload(_event, payload, env) {
    const input = commonInput(fieldsOf(payload))
    const sessionId = input.sessionId ?? stringOf(env.KIRO_SESSION_ID)
    return { ...input, sessionId, transcript: input.transcript ?? (sessionId && transcriptOf(sessionId, env)) }
  },
  formatOutput: (event, output) => (event === 'session-start' || event === 'prompt' ? contextWithNotice(output) : ''),

  shellVariables: { marks: [], ids: ['KIRO_SESSION_ID'] },
  launch: (prompt, passed) => ({ program: 'kiro-cli', args: ['chat', ...promptLast(prompt, passed)] }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
