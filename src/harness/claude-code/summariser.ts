import { ModelError } from '../../conversation/completion.ts'
import { parseJson } from '../../util/text.ts'
import type { Summariser } from '../harness.ts'
import { countOf, fieldsOf, stringOf } from '../shared/fields.ts'

/** A hook inherits these from the session that is being distilled. */
const OF_THE_SESSION = ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_PROJECT_DIR', 'CLAUDE_PID', 'CLAUDE_ENV_FILE']

export const summariser: Summariser = {
  smallModel: 'haiku',

  command: ({ system, schema }, model) => ({
    program: 'claude',
    args: [
      // Unlike --bare, safe mode keeps a subscription's login.
      ...['-p', '--safe-mode', '--tools', '', '--no-session-persistence', '--model', model],
      ...['--system-prompt', system, '--output-format', 'json', '--json-schema', JSON.stringify(schema)],
      // The schema is served by a tool, which a model that answers badly would be asked to call again and again.
      ...['--max-turns', '3'],
    ],
    env: {
      ...Object.fromEntries(OF_THE_SESSION.map((name) => [name, undefined])),
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_MAX_RETRIES: '2',
    },
  }),

  completionOf(stdout) {
    // With `verbose` in the user's settings, it prints every message and the result last.
    const result = fieldsOf([parseJson(stdout)].flat().at(-1))
    if (result.type !== 'result') return undefined
    const usage = fieldsOf(result.usage)
    const cached = countOf(usage.cache_read_input_tokens) + countOf(usage.cache_creation_input_tokens)
    const tokens = { input: countOf(usage.input_tokens) + cached, output: countOf(usage.output_tokens) }
    const said = stringOf(result.result)
    if (result.is_error) throw new ModelError(`claude failed: ${said ?? result.subtype}`, tokens)
    return { text: result.structured_output ? JSON.stringify(result.structured_output) : (said ?? ''), tokens }
  },
}
