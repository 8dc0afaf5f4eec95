import { once } from 'node:events'
import fs from 'node:fs'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { claudeSession } from '../../support/claude-session.ts'
import { CLI, until } from '../../support/sandbox.ts'

export const OFFLINE_DECISION = 'We will use SQLite instead of Redis because it needs no server.'
export const MODEL_DECISION = 'Prices are cached in `src/cache.ts`, with no server to run.'

export const note = (text, fields = {}) => ({
  section: 'Decisions',
  text,
  turn: 1,
  speaker: 'agent',
  importance: 'high',
  ...fields,
})
export const notes = (...items) => JSON.stringify({ title: 'Price cache', items })

export const work = (place) =>
  claudeSession(place).prompt('Add a cache to the price lookup.').edit('src/cache.ts').reply(OFFLINE_DECISION)

/** `respond(body, response, url)` answers each POST on loopback, or never does. */
export async function mockServer(respond) {
  const requests = []
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end()
    const body = await json(request)
    requests.push(body)
    await respond(body, response, request.url)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

export function refuseWith(response, status, retryAfter = '0.01') {
  const error = { type: status === 429 ? 'rate_limit_error' : 'overloaded_error', message: 'Try later', code: status }
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after': retryAfter })
  response.end(JSON.stringify({ type: 'error', error }))
}

/** Points the SDK at a mock. `answer(input)` gives a text, `{ text, stop }`, `{ status }`, or undefined to hang. */
export async function withApi(repo, answer, env = {}) {
  const { url, requests } = await mockServer(async (body, response) => {
    const given = await answer(body.messages[0].content)
    if (given === undefined) return
    const { text = given, stop = 'end_turn', status, retryAfter } = given
    if (status) return refuseWith(response, status, retryAfter)
    const usage = { input_tokens: 700, output_tokens: 50 }
    const message = { type: 'message', role: 'assistant', content: [{ type: 'text', text }], stop_reason: stop, usage }
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message))
  })
  const place = repo.with({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    BATON_LLM_COMPACTION_LLM: 'anthropic',
    ...env,
  })
  return { place, requests, inputs: () => requests.map(({ messages }) => messages[0].content) }
}

/** Without blocking, since the mock answers from this process. */
export const baton = (place, ...args) => place.start(process.execPath, [CLI, ...args]).done

export const storedSession = (repo) => repo.storedText(repo.stored('sessions')[0])

export async function modelDone(repo) {
  await repo.settle()
  const [due, lock] = [repo.state('model-due'), repo.state('model.lock')]
  await until(() => fs.readdirSync(due).length === 0 && !fs.existsSync(lock), 'the model')
}
