import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { takeReply } from './steps.ts'

const stringsIn = (value) =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [String(value)]

/**
 * A model on loopback that plays a script, until the test ends. `requests` has those that were steps of the
 * conversation, each as `{ body, text }`, where `text` is every string in the body.
 */
export async function scriptedModel({ wire, fullContext }, steps, toolCall) {
  const script = [...steps]
  const requests = []

  function replyTo(body, url) {
    const aside = wire.aside(body, url)
    if (aside) return { text: aside, tokens: 100 }
    requests.push({ body, text: stringsIn(body).join('\n') })
    const { text, action, full } = takeReply(script)
    return { text, call: action && toolCall(action), tokens: full ? fullContext : 1000 }
  }

  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !wire.serves(request.url)) return response.writeHead(404).end()
    const sent = await json(request)
    const { type, body } = wire.encode(replyTo(sent, request.url), sent, request.url)
    response.writeHead(200, { 'content-type': type }).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests, unplayed: script }
}
