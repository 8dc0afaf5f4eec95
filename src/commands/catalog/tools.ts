import type { Command } from '../shell/command.ts'

export const TOOLS_COMMANDS: Command[] = []
