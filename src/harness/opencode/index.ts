import type { Harness } from '../harness.ts'
import { fieldsOf, stringOf } from '../shared/fields.ts'
import { promptAsOption, promptLast } from '../shared/launch.ts'
import { commonInput, outputOfEvent } from '../shared/protocol.ts'
import { AGENT } from './names.ts'

/** OpenCode has no command hooks. Baton's plugin calls them, in the common protocol. */
export const opencode: Harness = {
  name: AGENT,
  label: 'OpenCode',
  tested: true,
  briefLimit: 50_000,
  briefOn: { start: 'session-start', compact: 'session-start' },

  parsePayload: (_event, payload) => commonInput(fieldsOf(payload)),
  formatOutput: outputOfEvent,

  shellVariables: { marks: ['OPENCODE'], ids: ['OPENCODE_SESSION_ID'] },
  terminal: (env) => stringOf(env.OPENCODE_PID),
  launch: (prompt, passed) => ({
    program: 'opencode',
    args: passed[0] === 'run' ? promptLast(prompt, passed) : promptAsOption('--prompt', prompt, passed),
  }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
}
