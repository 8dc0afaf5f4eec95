import { serve } from '../mcp/server.ts'
import type { Action } from './shell/command.ts'
import { warn } from './shell/terminal.ts'

export const mcp: Action = async () => {
  if (process.stdin.isTTY) warn('This is the MCP server, which an agent starts. It now waits for one; Ctrl-C stops it.')
  await serve()
  return undefined
}
