import { randomUUID } from 'node:crypto'

/**
 * The four wire formats. `aside` answers a request that is no step of the conversation, such as for a title or
 * a summary. `encode` turns `{ text, call, tokens }` into an HTTP body.
 */

const SUMMARY = 'The earlier work was summarised.'
const newId = (prefix) => `${prefix}_${randomUUID().replaceAll('-', '')}`
const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`
const stream = (events, end = '') => ({ type: 'text/event-stream', body: events.map(event).join('') + end })
const json = (value) => ({ type: 'application/json', body: JSON.stringify(value) })
const lastUserText = (messages) => JSON.stringify(messages.findLast((message) => message.role === 'user') ?? '')

export const anthropic = {
  serves: (url) => /\/v1\/messages(\?|$)/.test(url),
  aside(body) {
    if (lastUserText(body.messages).includes('<summary>')) return `<summary>${SUMMARY}</summary>`
    return body.tools?.length ? undefined : 'A title'
  },
  encode({ text, call, tokens }, body) {
    const blocks = [
      text && [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ],
      call && [
        { type: 'tool_use', id: newId('toolu'), name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.args) },
      ],
    ].filter(Boolean)
    const usage = { input_tokens: tokens, output_tokens: 10 }
    const message = { id: newId('msg'), type: 'message', role: 'assistant', model: body.model, content: [], usage }
    return stream([
      { type: 'message_start', message },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ])
  },
}

export const responses = {
  serves: (url) => url.endsWith('/responses'),
  aside: (body) => (/COMPACTION/.test(lastUserText(body.input)) ? SUMMARY : undefined),
  encode({ text, call, tokens }) {
    const id = newId('resp')
    const { args, ...named } = call ?? {}
    const input =
      typeof args === 'string'
        ? { type: 'custom_tool_call', input: args }
        : { type: 'function_call', arguments: JSON.stringify(args) }
    const items = [
      text && { type: 'message', id: newId('msg'), role: 'assistant', content: [{ type: 'output_text', text }] },
      call && { ...named, ...input, call_id: newId('call') },
    ].filter(Boolean)
    const usage = { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 }
    return stream([
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ])
  },
}

export const gemini = {
  serves: (url) => /generateContent/i.test(url),
  aside: (_body, url) => (url.includes(':generateContent') ? `<state_snapshot>${SUMMARY}</state_snapshot>` : undefined),
  encode({ text, call, tokens }, _body, url) {
    const parts = [text && { text }, call && { functionCall: call }].filter(Boolean)
    const reply = {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 10, totalTokenCount: tokens + 10 },
    }
    return url.includes(':generateContent') ? json(reply) : stream([reply])
  },
}

export const chatCompletions = {
  serves: (url) => url.endsWith('/chat/completions'),
  aside: (body) => (body.tools?.length && body.tool_choice !== 'none' ? undefined : SUMMARY),
  encode({ text, call, tokens }, body) {
    const called = call && { name: call.name, arguments: JSON.stringify(call.args) }
    const tool_calls = called && [{ index: 0, id: newId('call'), type: 'function', function: called }]
    const message = { role: 'assistant', content: text, tool_calls }
    const finish_reason = call ? 'tool_calls' : 'stop'
    const usage = { prompt_tokens: tokens, completion_tokens: 10, total_tokens: tokens + 10 }
    const common = { id: newId('chat'), created: 0, model: body.model }
    if (!body.stream) return json({ ...common, choices: [{ index: 0, message, finish_reason }], usage })
    const chunks = [
      { ...common, choices: [{ index: 0, delta: message }] },
      { ...common, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    ]
    return stream(chunks, 'data: [DONE]\n\n')
  },
}
