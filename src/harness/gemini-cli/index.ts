import type { Harness } from '../harness.ts'
import { fieldsOf } from '../shared/fields.ts'
import { promptAsOption } from '../shared/launch.ts'
import { commonInput, commonOutput } from '../shared/protocol.ts'
import { AGENT } from './names.ts'

export const geminiCli: Harness = {
  name: AGENT,
  label: 'Gemini CLI',
  tested: true,
  briefLimit: 50_000,
  // Context from SessionStart is lost on a resume or a rewind, and stops a slash command from expanding.
  briefOn: { start: 'prompt', compact: 'prompt' },
  keepsBrief: true,
  instructionFiles: { names: ['GEMINI.md'], imports: true },
  compactionMark: /"type":\s*"user",\s*"content":\s*\[\{"text":\s*"(\\n)*<(state_snapshot|scratchpad)>/,

  parsePayload(event, payload) {
    const fields = fieldsOf(payload)
    // An automatic PreCompress fires before every model call, whether or not anything is compressed.
    if (event === 'pre-compact' && fields.trigger === 'auto') return undefined
    const input = commonInput(fields)
    // On a resume the path is that of a stub, which is soon deleted.
    return input.source === 'resume' ? { ...input, transcript: undefined } : input
  },
  formatOutput(event, output) {
    if (event === 'prompt') return commonOutput('BeforeAgent', output)
    if (event === 'file') return commonOutput('AfterTool', output)
    return commonOutput('SessionStart', { notice: output.notice })
  },

  shellVariables: { marks: ['GEMINI_CLI'], ids: [] },
  launch: (prompt, passed) => ({ program: 'gemini', args: promptAsOption('-i', prompt, passed) }),

  transcripts: () => import('./transcripts.ts').then((module) => module.transcripts),
  installer: () => import('./installer.ts').then((module) => module.installer),
  summariser: () => import('./summariser.ts').then((module) => module.summariser),
  ownMemory: () => import('./own-memory.ts').then((module) => module.readOwnMemory),
}
