import { findRepo } from '../git/repo.ts'
import { serveNothing } from '../mcp/idle.ts'
import { serve } from '../mcp/server.ts'
import { isCovered } from '../sessions/coverage.ts'
import type { Action } from './shell/command.ts'
import { warn } from './shell/terminal.ts'

export const mcp: Action = async (args) => {
  if (process.stdin.isTTY) warn('This is the MCP server, which an agent starts. It now waits for one; Ctrl-C stops it.')
  const origin = (['global', 'plugin'] as const).find(args.flag)
  const repo = findRepo(process.cwd())
  await (!origin || (repo && isCovered(repo, origin)) ? serve() : serveNothing())
  return undefined
}
