import type { Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptLast } from '../shared/launch.ts'
import { commonInput, outputOfEvent } from '../shared/protocol.ts'
import { AGENT } from './names.ts'

export const codex: Harness = {
  name: AGENT,
  label: 'Codex',
  tested: true,
  briefLimit: 10_000,
  briefOn: { start: 'session-start', compact: 'session-start' },
  keepsBrief: true,
  instructionFiles: { names: ['AGENTS.override.md', 'AGENTS.md'] },

  parsePayload: (_event, payload) => commonInput(fieldsOf(payload)),
  formatOutput: outputOfEvent,

  shellVariables: { marks: [], ids: ['CODEX_SESSION_ID', 'CODEX_THREAD_ID'] },
  mcpSession: (_env, meta) =>
    stringOf(fieldsOf(meta['x-codex-turn-metadata']).session_id) ?? stringOf(meta.sessionId) ?? stringOf(meta.threadId),
  launch: (prompt, passed) => ({ program: 'codex', args: promptLast(prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
  summariser: () => import('./summariser.ts').then((module) => module.summariser),
  ownMemory: () => import('./own-memory.ts').then((module) => module.readOwnMemory),
}
