import Anthropic from '@anthropic-ai/sdk'
import { type Complete, ModelError, NO_TOKENS } from '../../conversation/completion.ts'
import { messageOf } from '../../util/errors.ts'

/** The API takes no short names. */
const MODEL_IDS = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
])
const MAX_ANSWER_TOKENS = 8000
const STOPS = new Map([
  ['refusal', 'it refused'],
  ['max_tokens', 'its answer was cut off'],
])

/** The SDK reads the key and the address from the environment, and retries 429 and 5xx twice within the timeout. */
export function anthropicApi(model: string, timeoutSeconds: number): Complete {
  const timeout = timeoutSeconds * 1000
  return async ({ system, text, schema }) => {
    const signal = AbortSignal.timeout(timeout)
    const { content, usage, stop_reason } = await new Anthropic({ timeout }).messages
      .create(
        {
          model: MODEL_IDS.get(model) ?? model,
          max_tokens: MAX_ANSWER_TOKENS,
          system,
          messages: [{ role: 'user', content: text }],
          output_config: { format: { type: 'json_schema', schema } },
        },
        { signal },
      )
      .catch((error) => {
        if (signal.aborted) throw new ModelError(`it gave no answer in ${timeoutSeconds} s`)
        const wasTurnedAway = error instanceof Anthropic.APIError && error.status !== undefined
        throw new ModelError(`the API failed: ${messageOf(error)}`, wasTurnedAway ? NO_TOKENS : undefined)
      })
    if (!Array.isArray(content)) throw new ModelError('the API answered with something other than a message')

    const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0)
    const tokens = usage && { input: usage.input_tokens + cached, output: usage.output_tokens }
    const stop = STOPS.get(stop_reason ?? '')
    if (stop) throw new ModelError(stop, tokens)
    return { text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''), tokens }
  }
}
