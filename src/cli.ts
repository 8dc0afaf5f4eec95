#!/usr/bin/env node
const { runCommandLine } = await import('./commands/shell/run.ts')
await runCommandLine(process.argv.slice(2))

export {}
