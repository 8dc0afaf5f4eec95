import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import manifest from '../../package.json' with { type: 'json' }

/** Serves no tool and no instructions, where Baton is off. An agent would report a server that exited as broken. */
export async function serveNothing(): Promise<void> {
  const idle = new McpServer({ name: 'baton', version: manifest.version }, { capabilities: { tools: {} } })
  idle.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [] }))
  await idle.connect(new StdioServerTransport())
}
