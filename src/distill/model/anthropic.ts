import Anthropic from '@anthropic-ai/sdk'
import { type Complete, ModelError, NO_TOKENS } from '../../conversation/completion.ts'
import { messageOf } from '../../util/errors.ts'

/** The API takes no short names. */
const MODEL_IDS = new Map([
  ['haiku', 'claude-haiku-5-5'],
  ['sonnet', 'claude-sonnet-5-6'],
])
const MAX_ANSWER_TOKENS = 8000
/** Any other reason to stop leaves an answer that cannot be trusted. */
const FINISHED = new Set(['end_turn', 'stop_sequence'])
const CAUSES = new Map([
  ['refusal', 'it refused'],
  ['max_tokens', 'its answer was cut off'],
  ['model_context_window_exceeded', 'the text did not fit its context window (lower llm.compaction.chunks)'],
  ['schema_enforcement_failed', 'the API could not hold its answer to the schema'],
])

/** How long the API asks a client to wait before it tries again, in milliseconds. */
function requestedWait(headers: Headers): number {
  const after = headers.get('retry-after') ?? ''
  return (
    Number(headers.get('retry-after-ms')) ||
    Number(after) * 1000 ||
    (/[a-z]/i.test(after) && Date.parse(after) - Date.now()) ||
    0
  )
}

/** The SDK would wait as long as it is asked to. This tells it to give up on a retry that cannot start in time. */
const fetchUntil =
  (deadline: number): typeof fetch =>
  async (...request) => {
    const response = await fetch(...request)
    if (response.ok || performance.now() + requestedWait(response.headers) < deadline) return response
    const headers = new Headers(response.headers)
    headers.set('x-should-retry', 'false')
    return new Response(response.body, { status: response.status, headers })
  }

function failureOf(error: unknown): ModelError {
  if (!(error instanceof Anthropic.APIError) || !error.headers)
    return new ModelError(`the API failed: ${messageOf(error)}`)
  const seconds = Math.round(requestedWait(error.headers) / 1000)
  const wait = seconds > 0 ? ` and asked for a wait of ${seconds} s` : ''
  return new ModelError(`the API failed${wait}: ${error.message}`, NO_TOKENS)
}

/** The SDK reads the key and the address from the environment, and retries 429 and 5xx twice within the timeout. */
export function anthropicApi(model: string, timeoutSeconds: number): Complete {
  const timeout = timeoutSeconds * 1000
  return async ({ system, text, schema }) => {
    const signal = AbortSignal.timeout(timeout)
    const client = new Anthropic({ timeout, fetch: fetchUntil(performance.now() + timeout) })
    const { content, usage, stop_reason } = await client.messages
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
        throw signal.aborted ? new ModelError(`it gave no answer in ${timeoutSeconds} s`) : failureOf(error)
      })
    if (!Array.isArray(content)) throw new ModelError('the API answered with something other than a message')

    const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0)
    const tokens = usage && { input: usage.input_tokens + cached, output: usage.output_tokens }
    if (stop_reason && !FINISHED.has(stop_reason)) {
      throw new ModelError(CAUSES.get(stop_reason) ?? `it stopped early (${stop_reason})`, tokens)
    }
    return { text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''), tokens }
  }
}
