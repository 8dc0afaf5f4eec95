import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { onTestFinished } from 'vitest'

/** The official client, connected to `baton mcp` in this place. `call` returns a tool's text, `failure` its error's. */
export async function connect(place) {
  const client = new Client({ name: 'test', version: '1' })
  const server = { command: process.execPath, args: [place.cli, 'mcp'], cwd: place.dir, env: place.env }
  await client.connect(new StdioClientTransport(server))
  onTestFinished(() => client.close())
  const called = new Set()
  const expecting =
    (isError) =>
    async (name, args = {}, _meta = undefined) => {
      called.add(name)
      const result = await client.callTool({ name, arguments: args, _meta })
      const { text } = result.content[0]
      if (result.isError !== isError) throw new Error(`${name} ${isError ? 'succeeded' : 'failed'}: ${text}`)
      return text
    }
  return { client, called, call: expecting(false), failure: expecting(true) }
}
